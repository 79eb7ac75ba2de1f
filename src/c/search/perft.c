/* Counting the lines of play of a given length. */
#include "search.h"

static uint64_t count_lines(Search *search, const State *state, int depth)
{
    MoveList *moves = &search->moves;
    size_t first = moves->count;
    Counts hand = state->hands[state->turn];
    if (!search_push_plays(search, state, bodies_in(search->table, hand)))
        return 0;
    size_t end = moves->count;
    bool may_pass = state->last != LEAD;
    uint64_t lines = depth == 1 ? end - first + may_pass : 0;
    for (size_t i = first; depth > 1 && i < end + may_pass; i++) {
        State next = *state;
        if (i == end)
            state_pass(&next);
        else if (!is_out(state, state->turn, hand - moves->items[i]->cards))
            state_play(&next, moves->items[i]->cards, moves->items[i]->group);
        else
            continue; /* the game ends too soon */
        lines += count_lines(search, &next, depth - 1);
        if (search->status != RUNNING)
            break;
    }
    moves->count = first;
    return lines;
}

PyObject *perft(PyObject *module, PyObject *args)
{
    const ModuleState *types = PyModule_GetState(module);
    Table *table;
    PyObject *tuple, *check;
    int forbidden;
    int depth;
    State state;
    Search search;
    if (!PyArg_ParseTuple(args, "O!O!iOi:perft", types->table_type, &table,
                          &PyTuple_Type, &tuple, &forbidden, &check, &depth) ||
        !read_state(tuple, table, &state) ||
        !search_begin(&search, table, &state, (uint32_t)forbidden, check))
        return NULL;
    uint64_t lines = depth > 0 ? count_lines(&search, &state, depth) : 1;
    return search_end(&search) ? PyLong_FromUnsignedLongLong(lines) : NULL;
}
