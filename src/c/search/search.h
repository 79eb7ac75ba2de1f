/* What the searches share: running without the GIL, and remembering results. */
#ifndef DOUDIZHU_SEARCH_H
#define DOUDIZHU_SEARCH_H

#include "../core/core.h"

/* One call into a search. Between search_begin and search_end the GIL may be
 * released, so no Python object may be touched. */
typedef struct {
    Table *table;
    uint32_t forbidden;
    MoveList moves;  /* a stack: each ply pushes its moves, and pops them when done */
    PyObject *check; /* called now and then, and may raise to stop the search */
    int64_t fuel;    /* work left until then */
    PyThreadState *thread; /* set while the GIL is released */
    enum { RUNNING, INTERRUPTED, OUT_OF_MEMORY } status;
} Search;

/* These two return false with an exception set. A search that began must end. */
bool search_begin(Search *search, Table *table, const State *state, uint32_t forbidden,
                  PyObject *check);
bool search_end(Search *search);

bool read_state(PyObject *tuple, const Table *table, State *state);
void search_refuel(Search *search);

/* Accounts for work, in units of about a nanosecond, and says whether to go on. */
static inline bool search_spend(Search *search, int64_t work)
{
    if ((search->fuel -= work) < 0)
        search_refuel(search);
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
    FOR_EACH_GROUP (place, *groups) {
        const Group *group = search_group(search, place);
        work += 4 + 2 * group->count;
        if (!list_add_held(&search->moves, group, hand, search->forbidden))
            return search_out_of_memory(search);
    }
    return search_spend(search, (int64_t)work);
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
static inline uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

#define GOLDEN UINT64_C(0x9E3779B97F4A7C15)

extern PyType_Spec solver_spec;

PyObject *fewest_moves(PyObject *module, PyObject *args);
PyObject *plan_lengths(PyObject *module, PyObject *args);
PyObject *playouts(PyObject *module, PyObject *args);
PyObject *perft(PyObject *module, PyObject *args);

#endif
