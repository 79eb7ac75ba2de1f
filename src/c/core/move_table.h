/* The MoveTable type, which finds the moves that a hand can make.
 *
 * Python supplies the moves of a deck in *groups*, from _moves/move_table.py. The moves
 * of a group are equally strong and have the same *body*, which is the cards without
 * the kickers. For example, 888+3 and 888+4 are in one group. A *family* is the groups
 * that differ only in rank. Python also says which groups *answer* (beat) which.
 *
 * For each value of each byte of a hand, the table stores the set of groups whose body
 * that byte allows. So intersecting eight sets gives the bodies that a hand holds. Only
 * those groups are then checked move by move.
 *
 * Python names a group by a *number*, which is the same in every deck. The C names it
 * by its *index* in one table.
 *
 * A move has *traits*, which are bits. To the C, a rule set is only a mask of forbidden
 * traits, so one table serves every rule set of its deck.
 *
 * Threads can share a table. A group is loaded from Python on first use, is published
 * with one atomic write, and never changes afterwards. So is its KickerFilter.
 */
#pragma once

#include "play_list.h"

typedef struct KickerFilter KickerFilter; /* see wild.h */

typedef struct {
    Object base;
    PyObject *load;
    Counts deck;
    int group_count;
    int16_t numbers[MAX_GROUPS];
    int16_t index_by_number[MAX_NUMBERS]; /* the index plus 1, or 0 if there is none */
    Counts bodies[MAX_GROUPS];
    uint8_t sizes[MAX_GROUPS], top_ranks[MAX_GROUPS], families[MAX_GROUPS];
    Group *groups[MAX_GROUPS]; /* NULL until loaded */
    /* These are indexed faster if their offset is a multiple of 16 bytes. */
    GroupSet of_size[MAX_SIZE + 1];
    GroupSet allowed_by[8][256];
    KickerFilter *filters[MAX_GROUPS]; /* NULL until wild cards need one */
    PyObject *pass_move;
} MoveTable;

/* Converts a number to an index, or LEAD to LEAD. Returns false for any other input. */
static inline bool find_group(const MoveTable *table, int64_t number, int *group)
{
    bool in_range = number >= 0 && number < MAX_NUMBERS;
    *group = in_range ? table->index_by_number[number] - 1 : LEAD;
    return *group != LEAD || number == LEAD;
}

/* Returns the groups whose body a hand holds. */
static inline GroupSet bodies_in(const MoveTable *table, Counts hand)
{
    GroupSet set = table->allowed_by[0][hand & 255];
    for (int i = 1; i < 8; i++)
        intersect(&set, &table->allowed_by[i][hand >> 8 * i & 255]);
    return set;
}

/* Returns a group, or NULL if it is not loaded yet. Needs no GIL. */
static inline const Group *loaded_group(const MoveTable *table, int group)
{
    return load_pointer((void **)&table->groups[group]);
}

/* The remaining functions need the GIL. False or NULL comes with an exception. */

const Group *table_load(MoveTable *table, int group);

static inline const Group *table_group(MoveTable *table, int group)
{
    const Group *loaded = loaded_group(table, group);
    return loaded ? loaded : table_load(table, group);
}

/* Loads a group, unless it is LEAD or a wild bomb that the table does not have. */
static inline bool ensure_loaded(MoveTable *table, int group)
{
    return group == LEAD || group >= MAX_GROUPS || table_group(table, group);
}

/* Like find_group, for a Python int. */
bool convert_group(const MoveTable *table, PyObject *object, int *group);
/* Appends the moves that consist of exactly these cards, even forbidden ones. */
bool table_match(MoveTable *table, Counts cards, PlayList *found);
/* Returns a tuple of a hand's legal moves. The pass is last, if it is legal. */
PyObject *table_scan(MoveTable *table, Counts hand, int last, uint32_t forbidden);

extern PyType_Spec move_table_spec;
