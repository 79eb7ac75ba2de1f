#include "perft.h"

static uint64_t count_lines(Search *search, const State *state, int depth)
{
    size_t first = search->plays.count;
    GroupSet bodies = bodies_in(search->table, state->hands[state->turn]);
    if (!search_push_legal(search, search->wild, state, bodies))
        return 0;
    size_t end = search->plays.count + (state->last != LEAD); /* the pass is last */
    uint64_t lines = depth == 1 ? end - first : 0;
    for (size_t i = first; depth > 1 && i < end && search->status == RUNNING; i++) {
        Play play = i < search->plays.count ? search->plays.items[i] : (Play){0};
        if (goes_out(state, play.cards))
            continue; /* the game ends before the line is long enough */
        State next = *state;
        state_apply(&next, play);
        lines += count_lines(search, &next, depth - 1);
    }
    search->plays.count = first;
    return lines;
}

PyObject *perft(PyObject *module, PyObject *args)
{
    PyObject *table, *tuple, *check;
    int forbidden, depth;
    State state;
    Search search;
    if (!PyArg_ParseTuple(args, "OOiOi:perft", &table, &tuple, &forbidden, &check,
                          &depth) ||
        !search_init(&search, module, table, forbidden, check) ||
        !search_begin_at(&search, tuple, &state))
        return NULL;
    uint64_t lines = depth > 0 ? count_lines(&search, &state, depth) : 1;
    return search_end(&search) ? PyLong_FromUnsignedLongLong(lines) : NULL;
}
