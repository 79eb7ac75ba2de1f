/* Counting the lines of play of a given length. */
#include "search.h"

static uint64_t count_lines(Search *search, const State *state, int depth)
{
    size_t first = search_height(search);
    Counts hand = state->hands[state->turn];
    if (!search_push_turn(search, state, bodies_in(search->table, hand)))
        return 0;
    size_t end = search_height(search);
    bool may_pass = state->last != LEAD;
    uint64_t lines = depth == 1 ? end - first + may_pass : 0;
    for (size_t i = first; depth > 1 && i < end + may_pass; i++) {
        State next = *state;
        if (i == end)
            state_pass(&next);
        else {
            Play play = search_play(search, i);
            if (is_out(state, state->turn, hand - play.cards))
                continue; /* the game ends too soon */
            state_play(&next, play.cards, play.entry->group);
        }
        lines += count_lines(search, &next, depth - 1);
        if (search->status != RUNNING)
            break;
    }
    search_pop_to(search, first);
    return lines;
}

PyObject *perft(PyObject *module, PyObject *args)
{
    const ModuleState *types = PyModule_GetState(module);
    Tables tables;
    PyObject *table, *tuple, *check;
    int forbidden;
    int depth;
    State state;
    Search search;
    if (!PyArg_ParseTuple(args, "OO!iOi:perft", &table, &PyTuple_Type, &tuple,
                          &forbidden, &check, &depth) ||
        !read_tables(types, table, &tables) || !read_state(tuple, tables, &state) ||
        !search_begin(&search, tables, &state, (uint32_t)forbidden, check))
        return NULL;
    uint64_t lines = depth > 0 ? count_lines(&search, &state, depth) : 1;
    return search_end(&search) ? PyLong_FromUnsignedLongLong(lines) : NULL;
}
