/* What the searches share: running without the GIL, and remembering results. */
#ifndef DOUDIZHU_SEARCH_H
#define DOUDIZHU_SEARCH_H

#include "../core/wild.h"

/* What a search takes its moves from. */
typedef struct {
    MoveTable *table;
    const WildTable *wild; /* or NULL */
} Tables;

/* Takes a Table or a WildTable, and borrows from it. */
bool read_tables(const ModuleState *types, PyObject *object, Tables *tables);

/* One call into a search. Between search_begin and search_end the GIL may be
 * released, so no Python object may be touched. */
typedef struct {
    MoveTable *table;
    const WildTable *wild; /* or NULL */
    uint32_t forbidden;
    MoveList moves;    /* a stack: each ply pushes its moves, and pops them when done */
    PlayList plays;    /* the same, for plays with wild cards */
    PyObject *check;   /* called now and then, and may raise to stop the search */
    int64_t work_left; /* work left until then */
    PyThreadState *thread; /* set while the GIL is released */
    enum { RUNNING, INTERRUPTED, OUT_OF_MEMORY } status;
} Search;

/* These two return false with an exception set. A search that began must end. */
bool search_begin(Search *search, Tables tables, const State *state, uint32_t forbidden,
                  PyObject *check);
bool search_end(Search *search);

bool read_group(PyObject *number, Tables tables, int *group);
bool read_state(PyObject *tuple, Tables tables, State *state);
void search_poll(Search *search);
/* Python objects may be touched after this, until the search next spends. */
void search_take_gil(Search *search);
void search_release_gil(Search *search);
/* Makes sure of groups that search_begin did not load, and says whether to go on. */
bool search_load(Search *search, const GroupSet *groups);

/* Accounts for work, in units of about a nanosecond, and says whether to go on. */
static inline bool search_add_work(Search *search, int64_t work)
{
    if ((search->work_left -= work) < 0)
        search_poll(search);
    return search->status == RUNNING;
}

static inline const Group *search_group(const Search *search, int group)
{
    return load_pointer((void **)&search->table->groups[group]);
}

static inline bool search_out_of_memory(Search *search)
{
    if (search->status == RUNNING)
        search->status = OUT_OF_MEMORY;
    return false;
}

/* Pushes the moves of `groups` that `hand` holds, and says whether to go on. */
static inline bool search_push(Search *search, const GroupSet *groups, Counts hand)
{
    size_t work = 50;
    FOR_EACH_GROUP (index, *groups) {
        const Group *group = search_group(search, index);
        work += 4 + 2 * group->count;
        if (!list_add_held(&search->moves, group, hand, search->forbidden))
            return search_out_of_memory(search);
    }
    return search_add_work(search, (int64_t)work);
}

/* Pushes NULL, for the pass. */
static inline bool search_push_pass(Search *search)
{
    MoveList *moves = &search->moves;
    if (moves->count == moves->capacity && !list_grow(moves, 1))
        return search_out_of_memory(search);
    moves->items[moves->count++] = NULL;
    return true;
}

/* Pushes the plays of the hand to move, whose `bodies` are given. */
static inline bool search_push_plays(Search *search, const State *state,
                                     GroupSet bodies)
{
    if (state->last != LEAD)
        intersect(&bodies, &search_group(search, state->last)->answers);
    return search_push(search, &bodies, state->hands[state->turn]);
}

/* Does as search_push does, onto the other stack. It narrows the choice. */
bool search_push_wild(Search *search, Selection *selection, Counts hand);

/* A search that goes the same way with wild cards and without uses these. */

static inline size_t search_height(const Search *search)
{
    return search->wild ? search->plays.count : search->moves.count;
}

static inline void search_pop_to(Search *search, size_t height)
{
    *(search->wild ? &search->plays.count : &search->moves.count) = height;
}

static inline Play search_play(const Search *search, size_t i)
{
    if (search->wild)
        return search->plays.items[i];
    return (Play){search->moves.items[i]->cards, search->moves.items[i], 0};
}

/* `bodies` are those that the hand holds, which wild cards have no use for. */
static inline bool search_push_turn(Search *search, const State *state, GroupSet bodies)
{
    if (!search->wild)
        return search_push_plays(search, state, bodies);
    Selection answers = wild_answers(search->wild, state->last);
    return search_push_wild(search, &answers, state->hands[state->turn]);
}

/* To use up a hand, the order of the moves does not matter, so the first may as well
 * have this rank, as a whole digit. A natural one is in fewer plays than a wild one. */
static inline Counts first_rank(const Search *search, Counts hand)
{
    Counts naturals = search->wild ? hand & ~search->wild->wild : hand;
    return (Counts)15 << lowest_bit(naturals ? naturals : hand) / 4 * 4;
}

/* Needs the GIL. */
static inline PyObject *search_move_of(const Search *search, Play play)
{
    return search->wild ? wild_move_of(search->wild, play)
                        : Py_NewRef(play.entry->move);
}

/* A hash table from 128-bit keys to values, which share their second word with the
 * key. It starts small and doubles up to a limit. After that it forgets its lowest
 * values, so a search that uses it gets slower but stays right. */

typedef struct {
    uint64_t first; /* never 0 */
    uint64_t second;
} Key;

typedef struct {
    void *memory;
    Key *slots; /* within it, on a cache line's boundary */
    size_t slot_count, used, max_slots;
    uint64_t value_bits; /* the bits of a second word that hold the value */
} Memo;

void memo_init(Memo *memo, uint64_t value_bits, Py_ssize_t max_bytes);
bool memo_get(const Memo *memo, Key key, uint64_t *value);
void memo_prefetch(const Memo *memo, Key key);
void memo_put(Memo *memo, Search *search, Key key, uint64_t value);
void memo_free(Memo *memo);

/* Spreads bits evenly. It is SplitMix64's output function. */
static inline uint64_t mix_bits(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

/* Returns the top half of the next output of SplitMix64. */
static inline uint32_t random_bits(uint64_t *seed)
{
    return (uint32_t)(mix_bits(*seed += GOLDEN_RATIO) >> 32);
}

/* A draw that would favour some results is thrown away (Lemire's method). */
static inline uint32_t random_below(uint64_t *seed, uint32_t bound)
{
    for (;;) {
        uint64_t product = (uint64_t)random_bits(seed) * bound;
        uint32_t fraction = (uint32_t)product;
        if (fraction >= bound || fraction >= (0u - bound) % bound)
            return (uint32_t)(product >> 32);
    }
}

extern PyType_Spec solver_spec;

PyObject *fewest_moves(PyObject *module, PyObject *args);
PyObject *plan_lengths(PyObject *module, PyObject *args);
PyObject *playouts(PyObject *module, PyObject *args);
PyObject *perft(PyObject *module, PyObject *args);

#endif
