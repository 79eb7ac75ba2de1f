/* Wild cards: the moves of a table, with some cards standing for others.
 *
 * A hand is its *natural* cards and its wild ones. Some cards are a play of a group if
 * one of the group's moves has all their natural cards, and wild ones can stand for the
 * rest of it. So a table and its traits still say what a move is. For speed, the core
 * repeats these rules of _moves/wild_catalogue.py, held to the reference by tests:
 *
 *   - wild cards with no natural one stand only for themselves;
 *   - a play is spelt as the move that changes fewest cards, and then comes first.
 *
 * Bombs are not like that, as what they are made of decides their strength. Python
 * lists them as a *ladder*, weakest first. A *rung* is one move, or it is *soft*: any
 * mix, of one size, of wild cards and the natural cards of one rank. Rungs that are
 * equally strong are neighbours, and share a group. A rung answers all that is not on
 * the ladder, and the groups below its own.
 *
 * There are far too many plays to keep, so their moves are made anew for each call.
 */
#ifndef DOUDIZHU_WILD_H
#define DOUDIZHU_WILD_H

#include "core.h"

#define MAX_WILD_BOMBS 160

/* For each rank and n from 1 to 4, which moves of a group have at least n such kickers:
 * a set of `words` words, with a bit for each move. */
#define MAX_KICKERS_OF_A_RANK 4
#define MAX_WORDS 32

struct KickerFilter {
    int words;
    uint32_t shared_traits; /* those that all the moves have */
    uint64_t sets[];
};

static inline size_t kicker_set(const KickerFilter *filter, int rank, int n)
{
    return (size_t)((rank * MAX_KICKERS_OF_A_RANK + n - 1) * filter->words);
}

typedef struct {
    Entry entry; /* a soft one has no cards, and the move that its plays are spelt as */
    int number, size;
    int soft_rank; /* or -1 */
    int next_size; /* the first later rung that is not soft, or has another size */
} WildBomb;

/* The slots of a wild move. From FIRST_COPIED on, they are those of its plain move. */
enum {
    WILD_CARDS,
    WILD_PLAIN,
    FIRST_COPIED,
    WILD_GROUP = FIRST_COPIED,
    WILD_SLOTS = 7
};

typedef struct {
    PyObject_HEAD
    PyObject *args; /* keeps alive everything that is borrowed below */
    MoveTable *table;
    PyTypeObject *move_class;
    Py_ssize_t offsets[WILD_SLOTS];
    int ranks[2];      /* the lower first; a lone one is there twice */
    Counts wild, free; /* whole digits: the wild ranks, and those they may stand for */
    int max_cards;     /* in a hand that has a wild card */
    GroupSet ordinary; /* the groups whose family is not on the ladder */
    int bomb_count;
    WildBomb bombs[MAX_WILD_BOMBS];
    /* A group that the table lacks is MAX_GROUPS + the place of its first rung. */
    uint8_t
        first_answer[MAX_GROUPS + MAX_WILD_BOMBS]; /* the lowest rung that answers */
} WildTable;

/* Some groups, and the ladder from one rung up. */
typedef struct {
    GroupSet groups;
    int first_bomb;
} Selection;

/* Cards, and the move that they are played as. */
typedef struct {
    Counts cards;
    const Entry *entry;
    int cost; /* for a search to sort by */
} Play;

/* A growing list. It starts in its own storage, so it must not be copied. */
typedef struct {
    Play *items;
    size_t count, capacity;
    bool out_of_memory; /* and so some plays were left out */
    Play first_items[64];
} PlayList;

static inline void plays_init(PlayList *list)
{
    list->items = list->first_items;
    list->count = 0;
    list->capacity = sizeof list->first_items / sizeof *list->first_items;
    list->out_of_memory = false;
}

static inline void plays_free(PlayList *list)
{
    if (list->items != list->first_items)
        PyMem_RawFree(list->items);
}

bool plays_grow(PlayList *list);

static inline void plays_add(PlayList *list, Counts cards, const Entry *entry)
{
    if (list->count < list->capacity || plays_grow(list))
        list->items[list->count++] = (Play){cards, entry, 0};
}

/* Whether the plays of a hand are few enough to list. */
static inline bool wild_takes(const WildTable *wild, Counts hand)
{
    return !(hand & wild->wild) || size_of(hand) <= wild->max_cards;
}

static inline bool wild_takes_state(const WildTable *wild, const State *state)
{
    bool takes = state->hand_count <= 3;
    for (int i = 0; i < state->hand_count; i++)
        takes &= wild_takes(wild, state->hands[i]);
    return takes;
}

static inline bool is_selected(const WildTable *wild, int group,
                               const Selection *selection)
{
    if (wild->first_answer[group]) /* it is on the ladder, and ends below that rung */
        return wild->first_answer[group] > selection->first_bomb;
    return has_group(&selection->groups, group);
}

/* These four need no GIL, but wild_load must have had the groups to list, and
 * wild_load_last the one to answer. */

Selection wild_answers(const WildTable *wild, int last);
/* Keeps the groups whose body a hand can make, and whose moves it has cards enough for.
 */
void wild_narrow(const WildTable *wild, Counts hand, GroupSet *groups);
/* Appends a hand's plays in the order of legal_moves. The groups must be narrowed. */
void wild_add_plays(const WildTable *wild, const Selection *selection, Counts hand,
                    uint32_t forbidden, PlayList *plays);
/* Returns the highest rung that a hand can play under any rules, or -1. */
int wild_top_bomb(const WildTable *wild, Counts hand);

/* These need the GIL. False or NULL comes with an exception. */

bool wild_load(const WildTable *wild, const GroupSet *groups);

static inline bool wild_load_last(const WildTable *wild, int last)
{
    return last == LEAD || last >= MAX_GROUPS || table_group(wild->table, last);
}

PyObject *wild_move_of(const WildTable *wild, Play play);
PyObject *wild_scan(const WildTable *wild, Counts hand, int last, uint32_t forbidden);
bool wild_convert_group(const WildTable *wild, PyObject *object, int *group);

/* Finds the group of any move, which for the pass is LEAD. Sets no exception. */
bool wild_group_of(const WildTable *wild, PyObject *move, int *group);

/* Says whether `move` is a reading of its cards: 1 if so, with them and their group, 0
 * if not, and -1 on an error. The pass is not one. */
int wild_read_move(const WildTable *wild, PyObject *move, uint32_t forbidden,
                   Counts *cards, int *group);

extern PyType_Spec wild_table_spec;

#endif
