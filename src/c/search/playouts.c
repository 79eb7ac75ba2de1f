#include "playouts.h"
#include "../base/random.h"

/* Returns the hand that goes out, or -1 if the search has stopped. */
static int play_out(Search *search, State state, uint64_t *seed)
{
    GroupSet bodies[MAX_HANDS];
    for (int i = 0; i < state.hand_count; i++)
        bodies[i] = bodies_in(search->table, state.hands[i]);
    for (;;) {
        int mover = state.turn;
        search->plays.count = 0;
        if (!search_push_legal(search, search->wild, &state, bodies[mover]))
            return -1;
        uint32_t plays = (uint32_t)search->plays.count;
        if (!plays && state.last == LEAD)
            return mover; /* only possible if singles are forbidden */
        uint32_t choices = plays + (state.last != LEAD);
        uint32_t chosen = choices > 1 ? random_below(seed, choices) : 0;
        if (chosen == plays) {
            state_pass(&state);
            continue;
        }
        Play play = search->plays.items[chosen];
        state_play(&state, play.cards, play.entry->group);
        if (is_out(&state, mover, state.hands[mover]))
            return mover;
        bodies[mover] = bodies_in(search->table, state.hands[mover]);
    }
}

PyObject *playouts(PyObject *module, PyObject *args)
{
    PyObject *table, *tuple, *check, *first_seed;
    int forbidden;
    long long games, wins[MAX_HANDS] = {0};
    State state;
    Search search;
    if (!PyArg_ParseTuple(args, "OOiOLO!:playouts", &table, &tuple, &forbidden, &check,
                          &games, &PyLong_Type, &first_seed) ||
        !search_init(&search, module, table, forbidden, check) ||
        !search_begin_at(&search, tuple, &state))
        return NULL;
    uint64_t seed = PyLong_AsUnsignedLongLongMask(first_seed);
    for (int winner; games > 0 && (winner = play_out(&search, state, &seed)) >= 0;
         games--)
        wins[winner]++;
    if (!search_end(&search))
        return NULL;
    static const char *const forms[] = {"[LL]", "[LLL]", "[LLLL]"};
    return Py_BuildValue(forms[state.hand_count - 2], wins[0], wins[1], wins[2],
                         wins[3]);
}
