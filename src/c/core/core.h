/* The C core: integers and tables.
 *
 * It knows no pattern and no score: Python tells it what the moves are and which
 * beats which. For speed it does repeat these rules, each held to Python's by tests:
 *
 *   - there are 15 ranks, with at most eight cards of each (here);
 *   - the order of turns, the pass and the free lead (`State`, from _play/turns.py);
 *   - the first hand to go out ends the game (`is_out`, from _play/turns.py);
 *   - hand 0 plays against the others (search/solve.c, from _moves/role.py);
 *   - the three above once more, and that a higher play of a family or a bomb answers
 *     (prover/node.h and prover/parts.h);
 *   - what a wild card may do (wild.h);
 *   - the few that batch/batch.h lists.
 *
 * The solver's cuts also rely on properties of the moves, which are stated beside them.
 *
 * Cards are `Counts`: four bits for each of 15 ranks, holding 0 to 8. One subtraction
 * tells whether a hand holds some cards (see `holds`).
 *
 * Python hands over its moves in groups. The moves of a group share a body and
 * are equally strong, and Python says which groups answer which. A `GroupSet` has
 * a bit for each group. For every value of every byte of a hand, the table knows
 * the groups whose body that byte allows, so eight intersections give the bodies
 * that a hand holds. Only those groups are then gone through, move by move.
 *
 * Each deck has a table. Python gives a group the same *number* in all that have it,
 * and everywhere else here a group is its place in one table.
 *
 * A move has `traits`, bits that a caller may forbid. That is all that a rule set
 * is here, so one table serves all those of its deck.
 *
 * A group is loaded from Python when first needed, is published with one atomic
 * write and never changes after that. So is its index for wild cards. Nothing else
 * is shared between threads.
 *
 * doudizhu/_core says the same in Python, mostly in files of the same names.
 */
#ifndef DOUDIZHU_CORE_H
#define DOUDIZHU_CORE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../base/portable.h"

/* Counts */

typedef uint64_t Counts;

#define RANKS 15
#define ONES UINT64_C(0x111111111111111)
#define MAX_OF_A_RANK 8
#define EIGHTS (8 * ONES)
#define MAX_SIZE (MAX_OF_A_RANK * RANKS)

/* Subtracting borrows from the next digit where there are too few. That shows in the
 * digit's lowest bit, which is otherwise the XOR of the two. For the hand 0x012 and the
 * cards 0x021, ...FF1 has an odd third digit, so the second has borrowed. */
static inline bool holds(Counts hand, Counts cards)
{
    return !((hand ^ cards ^ (hand - cards)) & ONES << 4);
}

static inline bool valid_counts(Counts counts)
{
    return !(counts >> 4 * RANKS) && holds(EIGHTS, counts);
}

static inline int count_of(Counts counts, int rank)
{
    return (int)(counts >> 4 * rank & 15);
}

/* One card of each rank that is present. */
static inline Counts present(Counts counts)
{
    return (counts + 7 * ONES) >> 3 & ONES;
}

/* `counts` less `other`, stopping at zero. No rank of `counts` may have eight. */
static inline Counts excess(Counts counts, Counts other)
{
    Counts difference = (counts | EIGHTS) - other; /* the 8 stays if none is borrowed */
    return difference & 7 * (difference >> 3 & ONES);
}

static inline int size_of(Counts counts)
{
    /* Add the digits in pairs, and then multiply to add up the bytes in the top one. */
    const uint64_t even = UINT64_C(0x0F0F0F0F0F0F0F0F);
    uint64_t bytes = (counts & even) + (counts >> 4 & even);
    return (int)(bytes * UINT64_C(0x0101010101010101) >> 56);
}

/* Tells by the highest rank, of which a deck has one card. */
static inline bool has_two_copies(Counts deck)
{
    return count_of(deck, RANKS - 1) > 1;
}

/* An "O&" converter that takes only valid counts. */
int convert_counts(PyObject *object, void *counts);

PyObject *tuple_of_counts(const Counts *counts, Py_ssize_t count);
/* Lists the ranks of some cards as a number shuffles them, and returns how many there
 * are. The number is up to 128 bytes, with the big end first. */
int shuffle_cards(Counts cards, const uint8_t *bytes, int length,
                  uint8_t ranks[MAX_SIZE]);
PyObject *deal_hands(PyObject *module, PyObject *const *args, Py_ssize_t count);

/* The table */

#define SET_WORDS 6
#define MAX_GROUPS (64 * SET_WORDS)
#define MAX_FAMILIES 63
#define MAX_NUMBERS 512
#define LEAD (-1) /* in place of the group to answer */

typedef struct {
    uint64_t words[SET_WORDS];
} GroupSet;

typedef struct {
    Counts cards;
    uint32_t traits;
    int32_t group;
    PyObject *move;
} Entry;

typedef struct {
    GroupSet answers;
    size_t count;
    Entry entries[];
} Group;

typedef struct KickerFilter KickerFilter; /* for wild.h */

typedef struct {
    PyObject_HEAD
    PyObject *load;
    PyObject *pass_move;
    Counts deck;
    int group_count;
    int16_t numbers[MAX_GROUPS];
    int16_t
        index_by_number[MAX_NUMBERS]; /* for each number: its group plus 1, or else 0 */
    Counts bodies[MAX_GROUPS];
    uint8_t sizes[MAX_GROUPS], top_ranks[MAX_GROUPS], families[MAX_GROUPS];
    Group *groups[MAX_GROUPS]; /* NULL until loaded */
    GroupSet of_size[MAX_SIZE + 1];
    GroupSet allowed_by[8][256];
    KickerFilter *filters[MAX_GROUPS]; /* NULL until wild cards need one */
} MoveTable;

/* Finds the group that has a number, where LEAD stays LEAD. False if there is none. */
static inline bool find_group(const MoveTable *table, int64_t number, int *group)
{
    bool in_range = number >= 0 && number < MAX_NUMBERS;
    *group = in_range ? table->index_by_number[number] - 1 : LEAD;
    return *group != LEAD || number == LEAD;
}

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

static inline GroupSet bodies_in(const MoveTable *table, Counts hand)
{
    GroupSet set = table->allowed_by[0][hand & 255];
    for (int i = 1; i < 8; i++)
        intersect(&set, &table->allowed_by[i][hand >> 8 * i & 255]);
    return set;
}

/* Runs the statement after it for each member of a set, in ascending order. */
#define FOR_EACH_GROUP(group, set)                                                     \
    for (int word_ = 0, group; word_ < SET_WORDS; word_++)                             \
        for (uint64_t bits_ = (set).words[word_];                                      \
             bits_ && (group = 64 * word_ + lowest_bit(bits_), true);                  \
             bits_ &= bits_ - 1)

/* A growing list of moves. It starts in its own storage, so it must not be copied. */
typedef struct {
    const Entry **items;
    size_t count, capacity;
    const Entry *first_items[512];
} MoveList;

static inline void list_init(MoveList *list)
{
    list->items = list->first_items;
    list->count = 0;
    list->capacity = sizeof list->first_items / sizeof *list->first_items;
}

static inline void list_free(MoveList *list)
{
    if (list->items != list->first_items)
        PyMem_RawFree((void *)list->items);
}

bool list_grow(MoveList *list, size_t more);

/* Appends the allowed moves of `group` that `hand` holds. Needs no GIL, and so sets
 * no exception: false means out of memory. */
static inline bool list_add_held(MoveList *list, const Group *group, Counts hand,
                                 uint32_t forbidden)
{
    if (list->capacity - list->count < group->count && !list_grow(list, group->count))
        return false;
    if (group->count == 1) { /* most are, and a loop's end is hard to predict */
        list->items[list->count] = group->entries;
        list->count +=
            holds(hand, group->entries->cards) & !(group->entries->traits & forbidden);
        return true;
    }
    const Entry **next = list->items + list->count;
    const Entry *end = group->entries + group->count;
    for (const Entry *entry = group->entries; entry < end; entry++) {
        *next = entry; /* kept or overwritten: a branch here would often miss */
        next += holds(hand, entry->cards) & !(entry->traits & forbidden);
    }
    list->count = (size_t)(next - list->items);
    return true;
}

const Group *table_load(MoveTable *table, int group);

/* Returns a group, loading it if need be; NULL with an exception if that fails. */
static inline const Group *table_group(MoveTable *table, int group)
{
    const Group *loaded = load_pointer((void **)&table->groups[group]);
    return loaded ? loaded : table_load(table, group);
}

/* As find_group, from an int. False means an exception. */
bool convert_group(const MoveTable *table, PyObject *object, int *group);
bool table_match(MoveTable *table, Counts cards, MoveList *found);
PyObject *table_scan(MoveTable *table, Counts hand, int last, uint32_t forbidden);

/* A moment in the card play. The perft tests hold these turns to Python's. */

#define MAX_HANDS 4

typedef struct {
    Counts hands[MAX_HANDS]; /* those that are not in play are empty */
    int hand_count, turn;
    int last; /* the group to answer, or LEAD */
    int passes;
    int handicap; /* how many cards hand 1 is spared */
} State;

/* Whether a hand that is `left` with some cards has gone out, which ends the game. */
static inline bool is_out(const State *state, int hand, Counts left)
{
    return !left || (state->handicap && hand == 1 && size_of(left) <= state->handicap);
}

static inline void state_next_turn(State *state)
{
    if (++state->turn == state->hand_count)
        state->turn = 0;
}

static inline void state_play(State *state, Counts cards, int group)
{
    state->hands[state->turn] -= cards;
    state->last = group;
    state->passes = 0;
    state_next_turn(state);
}

static inline void state_pass(State *state)
{
    if (++state->passes == state->hand_count - 1) {
        state->last = LEAD;
        state->passes = 0;
    }
    state_next_turn(state);
}

/* Whether the game can go on from here. The rest of the core relies on it. */
static inline bool state_is_live(const State *state, const MoveTable *table)
{
    Counts stock = table->deck;
    for (int i = 0; i < state->hand_count; i++) {
        Counts hand = state->hands[i];
        if (hand > stock || !holds(stock, hand) || is_out(state, i, hand))
            return false;
        stock -= hand;
    }
    return state->turn >= 0 && state->turn < state->hand_count && state->passes >= 0 &&
           state->passes < state->hand_count - 1;
}

/* The packer */

typedef struct {
    PyObject_HEAD
    Counts weights[128];
    uint8_t flags[128];
    PyObject *forms; /* a tuple of dicts from words to bits, all our own */
} Packer;

/* A bit for each card, in its rank's digit. */
typedef struct {
    uint64_t first, second; /* the copies */
} CardBits;

/* Adds a card's bit, unless the deck has no more copies of it. */
static inline bool add_card(CardBits *cards, uint64_t bit, Counts deck)
{
    if (cards->first & bit) {
        if (cards->second & bit || !has_two_copies(deck))
            return false;
        cards->second |= bit;
    }
    cards->first |= bit;
    return true;
}

/* Adds up the four bits of each digit: 0xB01 gives 0x301. */
static inline Counts counts_of_bits(uint64_t bits)
{
    uint64_t pairs = bits - (bits >> 1 & 5 * ONES);
    return (pairs & 3 * ONES) + (pairs >> 2 & 3 * ONES);
}

static inline Counts counts_of_copies(CardBits cards)
{
    return counts_of_bits(cards.first) + counts_of_bits(cards.second);
}

Counts packer_pack(const Packer *packer, PyObject *text, Counts deck);
bool packer_pack_suited(const Packer *packer, PyObject *text, Counts deck,
                        CardBits *cards);

/* The module */

typedef struct {
    PyTypeObject *packer_type, *table_type, *wild_table_type, *fast_path_type,
        *solver_type, *batch_type;
} ModuleState;

extern PyType_Spec packer_spec, move_table_spec;

/* These say whether all is well, and set an exception if not. */
bool require(bool condition, const char *message);
bool require_tuple(PyObject *object);
bool require_arguments(const char *name, Py_ssize_t count, Py_ssize_t wanted);
bool no_keywords(const char *name, PyObject *kwargs);

/* Returns where instances keep a slot, or -1 with an exception. */
Py_ssize_t slot_offset(PyObject *cls, const char *name);

#define FAST_METHOD(function) (PyCFunction)(void (*)(void))(function), METH_FASTCALL

void free_instance(PyObject *self);

#endif
