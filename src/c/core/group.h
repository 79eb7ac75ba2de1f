/* Groups of moves, and sets of groups. move_table.h explains the terms. */
#pragma once

#include "counts.h"

#define SET_WORDS 6
#define MAX_GROUPS (64 * SET_WORDS)
#define MAX_FAMILIES 63
#define MAX_NUMBERS 512
#define LEAD (-1) /* used as the group to answer when there is none */

typedef struct {
    uint64_t words[SET_WORDS]; /* a bit for each group */
} GroupSet;

typedef struct {
    Counts cards;
    uint32_t traits;
    int32_t group;
    PyObject *move;
} Entry;

typedef struct {
    GroupSet answers; /* the groups that beat this one */
    size_t count;
    Entry entries[];
} Group;

static inline void add_group(GroupSet *set, int group)
{
    set->words[group / 64] |= UINT64_C(1) << group % 64;
}

static inline bool has_group(const GroupSet *set, int group)
{
    return set->words[group / 64] >> group % 64 & 1;
}

static inline void intersect(GroupSet *set, const GroupSet *other)
{
    for (int w = 0; w < SET_WORDS; w++)
        set->words[w] &= other->words[w];
}

static inline void unite(GroupSet *set, const GroupSet *other)
{
    for (int w = 0; w < SET_WORDS; w++)
        set->words[w] |= other->words[w];
}

/* Loops over the groups of a set, in ascending order. */
#define FOR_EACH_GROUP(group, set)                                                     \
    for (int word_ = 0, group; word_ < SET_WORDS; word_++)                             \
        for (uint64_t bits_ = (set).words[word_];                                      \
             bits_ && (group = 64 * word_ + lowest_bit(bits_), true);                  \
             bits_ &= bits_ - 1)
