/* The WildTable type, which converts between the plays of wild.h and Python's moves.
 * Its functions need the GIL. False or NULL comes with an exception, unless a comment
 * says otherwise. */
#pragma once

#include "state.h"
#include "wild.h"

/* Whether every hand has few enough plays to list. Sets no exception. */
static inline bool wild_takes_state(const WildTable *wild, const State *state)
{
    bool takes = state->hand_count <= 3;
    for (int i = 0; i < state->hand_count; i++)
        takes &= wild_takes(wild, state->hands[i]);
    return takes;
}

/* Loads some groups and builds their kicker filters. */
bool wild_load(const WildTable *wild, const GroupSet *groups);
/* Returns a play as a Move. `wild` may be NULL if the play changes no card. */
PyObject *move_of_play(const WildTable *wild, Play play);
/* Like table_scan and convert_group. */
PyObject *wild_scan(const WildTable *wild, Counts hand, int last, uint32_t forbidden);
bool wild_convert_group(const WildTable *wild, PyObject *object, int *group);
/* Finds the group of a Move, which is LEAD for the pass. Sets no exception. */
bool wild_group_of(const WildTable *wild, PyObject *move, int *group);
/* Checks that a Move is an allowed reading of its own cards. Returns 1 and sets `cards`
 * and `group` if it is, 0 if it is not or is the pass, and -1 on an error. */
int wild_read_move(const WildTable *wild, PyObject *move, uint32_t forbidden,
                   Counts *cards, int *group);

extern PyType_Spec wild_table_spec;
