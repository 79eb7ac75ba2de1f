/* A shortest way to use up a hand, by allowing one move more until there is one. */
#include "search.h"

typedef struct {
    Search search;
    Memo too_few; /* for a hand: the most moves that are known not to be enough */
    const Entry *plan[MAX_SIZE];
} Planner;

static int largest_move(const Table *table, const GroupSet *bodies)
{
    int largest = 0;
    FOR_EACH_GROUP (place, *bodies)
        if (table->sizes[place] > largest)
            largest = table->sizes[place];
    return largest;
}

/* Says whether `hand` takes at most `most` moves, and if so leaves them in the plan. */
static bool fits_in(Planner *planner, Counts hand, int most)
{
    Search *search = &planner->search;
    Key key = {hand, 0};
    uint64_t too_few;
    if (!hand)
        return true;
    if (!search_spend(search, 150) ||
        (memo_get(&planner->too_few, key, &too_few) && too_few >= (uint64_t)most))
        return false;
    /* Hands only shrink, so no later move is larger than the largest now. The first
     * must therefore take all the cards that the others cannot. */
    GroupSet groups = bodies_in(search->table, hand);
    int least = size_of(hand) - (most - 1) * largest_move(search->table, &groups);
    GroupSet candidates = {{0}};
    FOR_EACH_GROUP (place, groups)
        if (search->table->sizes[place] >= least)
            add_group(&candidates, place);
    size_t first = search->moves.count;
    bool found = false;
    search_push(search, &candidates, hand);
    /* The order of the moves does not matter, so let the first have the lowest rank. */
    int lowest = lowest_bit(hand) / 4;
    for (size_t i = search->moves.count; i > first && search->status == RUNNING; i--) {
        const Entry *entry = search->moves.items[i - 1];
        if (count_of(entry->cards, lowest) &&
            (most > 1 ? fits_in(planner, hand - entry->cards, most - 1)
                      : entry->cards == hand)) {
            planner->plan[most - 1] = entry;
            found = true;
            break;
        }
    }
    search->moves.count = first;
    if (!found)
        memo_put(&planner->too_few, search, key, (uint64_t)most);
    return found;
}

/* Returns the length of a shortest plan, or more than the hand's size if it has none.
 */
static int plan_for(Planner *planner, Counts hand)
{
    int count = hand != 0;
    while (count <= size_of(hand) && !fits_in(planner, hand, count))
        count++;
    return count;
}

PyObject *fewest_moves(PyObject *module, PyObject *args)
{
    const ModuleState *types = PyModule_GetState(module);
    Table *table;
    State state = {.hand_count = 1, .last = LEAD};
    int forbidden;
    PyObject *check;
    Py_ssize_t max_bytes;
    Planner planner;
    if (!PyArg_ParseTuple(args, "O!O&iOn:fewest_moves", types->table_type, &table,
                          convert_counts, &state.hands[0], &forbidden, &check,
                          &max_bytes) ||
        !search_begin(&planner.search, table, &state, (uint32_t)forbidden, check))
        return NULL;
    memo_init(&planner.too_few, UINT64_MAX, max_bytes);
    Counts hand = state.hands[0];
    int count = plan_for(&planner, hand);
    memo_free(&planner.too_few);
    if (!search_end(&planner.search))
        return NULL;
    if (count > size_of(hand))
        return PyErr_Format(PyExc_ValueError, "no moves use up the hand");
    PyObject *moves = PyTuple_New(count);
    for (int i = 0; moves && i < count; i++)
        PyTuple_SET_ITEM(moves, i, Py_NewRef(planner.plan[count - 1 - i]->move));
    return moves;
}

static bool read_parts(PyObject *tuple, Counts hand, Counts *parts)
{
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(tuple); i++)
        if (!convert_counts(PyTuple_GET_ITEM(tuple, i), &parts[i]) ||
            !require(holds(hand, parts[i]), "not a part of the hand"))
            return false;
    return true;
}

PyObject *plan_lengths(PyObject *module, PyObject *args)
{
    const ModuleState *types = PyModule_GetState(module);
    Table *table;
    State state = {.hand_count = 1, .last = LEAD};
    int forbidden;
    PyObject *tuple, *check, *result = NULL;
    Py_ssize_t max_bytes;
    if (!PyArg_ParseTuple(args, "O!O&O!iOn:plan_lengths", types->table_type, &table,
                          convert_counts, &state.hands[0], &PyTuple_Type, &tuple,
                          &forbidden, &check, &max_bytes))
        return NULL;
    Py_ssize_t count = PyTuple_GET_SIZE(tuple);
    Counts *parts = PyMem_Calloc((size_t)count + 1, sizeof(Counts));
    if (!parts)
        return PyErr_NoMemory();
    Planner planner;
    if (read_parts(tuple, state.hands[0], parts) &&
        search_begin(&planner.search, table, &state, (uint32_t)forbidden, check)) {
        memo_init(&planner.too_few, UINT64_MAX, max_bytes);
        for (Py_ssize_t i = 0; i < count; i++) /* each part gives way to its answer */
            parts[i] = (Counts)plan_for(&planner, parts[i]);
        memo_free(&planner.too_few);
        if (search_end(&planner.search))
            result = PyBytes_FromStringAndSize(NULL, count);
    }
    for (Py_ssize_t i = 0; result && i < count; i++)
        PyBytes_AS_STRING(result)[i] = (char)parts[i];
    PyMem_Free(parts);
    return result;
}
