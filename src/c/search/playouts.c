/* Playing games out with uniformly random moves. */
#include "search.h"

/* Returns the hand that goes out, or -1 if the search has stopped. */
static int play_out(Search *search, State state, uint64_t *seed)
{
    GroupSet bodies[MAX_HANDS];
    for (int i = 0; i < state.hand_count; i++)
        bodies[i] = bodies_in(search->table, state.hands[i]);
    for (;;) {
        int mover = state.turn;
        search_pop_to(search, 0);
        if (!search_push_turn(search, &state, bodies[mover]))
            return -1;
        uint32_t plays = (uint32_t)search_height(search);
        if (!plays && state.last == LEAD)
            return mover; /* only if singles are forbidden, which no caller does */
        uint32_t choices = plays + (state.last != LEAD);
        uint32_t chosen = choices > 1 ? random_below(seed, choices) : 0;
        if (chosen == plays) {
            state_pass(&state);
            continue;
        }
        Play play = search_play(search, chosen);
        state_play(&state, play.cards, play.entry->group);
        if (is_out(&state, mover, state.hands[mover]))
            return mover;
        bodies[mover] = bodies_in(search->table, state.hands[mover]);
    }
}

PyObject *playouts(PyObject *module, PyObject *args)
{
    const ModuleState *types = PyModule_GetState(module);
    Tables tables;
    PyObject *table, *tuple, *check, *first_seed;
    int forbidden;
    long long games, wins[MAX_HANDS] = {0};
    State state;
    Search search;
    if (!PyArg_ParseTuple(args, "OO!iOLO!:playouts", &table, &PyTuple_Type, &tuple,
                          &forbidden, &check, &games, &PyLong_Type, &first_seed) ||
        !read_tables(types, table, &tables) || !read_state(tuple, tables, &state) ||
        !search_begin(&search, tables, &state, (uint32_t)forbidden, check))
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
