/* What every search shares: a stack of plays, and running without the GIL.
 *
 * Call search_init once. Then put each run between search_begin and search_end. In
 * between, the GIL may be released, so the search must not touch Python objects.
 */
#pragma once

#include "../core/wild_table.h"

typedef struct {
    MoveTable *table;
    const WildTable *wild; /* NULL if no rank is wild */
    uint32_t forbidden;
    PyObject *check;       /* called regularly; it can raise to stop the search */
    int64_t work_left;     /* until the next call of `check` */
    PyThreadState *thread; /* set while the GIL is released */
    enum { RUNNING, INTERRUPTED, OUT_OF_MEMORY } status;
    PlayList plays; /* a stack: each node pushes its plays, and pops them at the end */
} Search;

/* The next five functions return false with an exception. */

/* `table` is a MoveTable or a WildTable. The search borrows it, and `check`. */
bool search_init(Search *search, PyObject *module, PyObject *table, int forbidden,
                 PyObject *check);
bool search_convert_group(const Search *search, PyObject *number, int *group);
/* Loads the groups that can occur from a state on. On success, call search_end. */
bool search_begin(Search *search, const State *state);
/* Like search_begin, but first reads (hands, turn, last, passes, handicap). */
bool search_begin_at(Search *search, PyObject *tuple, State *state);
bool search_end(Search *search);

/* After this, Python objects may be used until the next search_add_work. */
void search_take_gil(Search *search);
void search_release_gil(Search *search);
/* Checks for signals and calls `check`. */
void search_poll(Search *search);

/* The remaining functions that return a bool return false once the search must stop. */

/* Loads more groups, for hands that the first state did not have. */
bool search_load(Search *search, const GroupSet *groups);

/* Counts some work, in units of about a nanosecond, and polls when that is due. */
static inline bool search_add_work(Search *search, int64_t work)
{
    if ((search->work_left -= work) < 0)
        search_poll(search);
    return search->status == RUNNING;
}

static inline bool search_out_of_memory(Search *search)
{
    if (search->status == RUNNING)
        search->status = OUT_OF_MEMORY;
    return false;
}

/* Pushes the moves of `groups` that a hand holds, using no card as wild. */
static inline bool search_push(Search *search, const GroupSet *groups, Counts hand)
{
    const MoveTable *table = search->table;
    size_t work = 50;
    FOR_EACH_GROUP (index, *groups) {
        const Group *group = loaded_group(table, index);
        work += 4 + 2 * group->count;
        if (!plays_add_held(&search->plays, group, hand, search->forbidden))
            return search_out_of_memory(search);
    }
    return search_add_work(search, (int64_t)work);
}

/* Narrows a selection, and pushes a hand's plays with wild cards. */
bool search_push_wild(Search *search, Selection *selection, Counts hand);

/* Pushes the legal plays of the hand to move, without the pass. If `wild` is NULL, no
 * card is wild, and `bodies` must be the groups whose body the hand holds. */
static inline bool search_push_legal(Search *search, const WildTable *wild,
                                     const State *state, GroupSet bodies)
{
    if (wild) {
        Selection answers = wild_answers(wild, state->last);
        return search_push_wild(search, &answers, state->hands[state->turn]);
    }
    if (state->last != LEAD)
        intersect(&bodies, &loaded_group(search->table, state->last)->answers);
    return search_push(search, &bodies, state->hands[state->turn]);
}

/* When splitting a hand into plays, their order does not matter. So a search need only
 * try first plays that contain one chosen rank. This returns a mask of that rank: the
 * lowest natural one, because a natural card is in fewer plays than a wild card. */
static inline Counts first_rank(const WildTable *wild, Counts hand)
{
    Counts naturals = wild ? hand & ~wild->wild : hand;
    return cards_of(lowest_rank(naturals ? naturals : hand), 15);
}
