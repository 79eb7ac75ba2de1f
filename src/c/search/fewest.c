/* A shortest way to use up a hand, by allowing one move more until there is one. */
#include "fewest.h"

static int largest_move(const MoveTable *table, const GroupSet *bodies)
{
    int largest = 0;
    FOR_EACH_GROUP (index, *bodies)
        if (table->sizes[index] > largest)
            largest = table->sizes[index];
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
    if (!search_add_work(search, 150) ||
        (memo_get(&planner->too_few, key, &too_few) && too_few >= (uint64_t)most))
        return false;
    /* Hands only shrink, so no later move is larger than the largest now. The first
     * must therefore take all the cards that the others cannot. */
    GroupSet groups = bodies_in(search->table, hand);
    int least = size_of(hand) - (most - 1) * largest_move(search->table, &groups);
    GroupSet candidates = {{0}};
    FOR_EACH_GROUP (index, groups)
        if (search->table->sizes[index] >= least)
            add_group(&candidates, index);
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
            planner->plan[most - 1] = (Play){entry->cards, entry, 0};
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
    while (count <= size_of(hand) &&
           !(planner->search.wild ? wild_fits_in : fits_in)(planner, hand, count))
        count++;
    return count;
}

/* Returns false with an exception set. A planner that began must end. */
static bool planner_begin(Planner *planner, PyObject *module, PyObject *table,
                          Counts hand, int forbidden, PyObject *check,
                          Py_ssize_t max_bytes)
{
    Tables tables;
    State state = {.hands = {hand}, .hand_count = 1, .last = LEAD};
    if (!read_tables(PyModule_GetState(module), table, &tables))
        return false;
    if (tables.wild && !(hand & tables.wild->wild))
        tables.wild = NULL;
    if (!search_begin(&planner->search, tables, &state, (uint32_t)forbidden, check))
        return false;
    memo_init(&planner->too_few, UINT64_MAX, max_bytes);
    if (tables.wild)
        wild_plan_begin(planner, hand);
    return true;
}

static bool planner_end(Planner *planner)
{
    memo_free(&planner->too_few);
    return search_end(&planner->search);
}

PyObject *fewest_moves(PyObject *module, PyObject *args)
{
    Counts hand;
    int forbidden;
    PyObject *table, *check;
    Py_ssize_t max_bytes;
    Planner planner;
    if (!PyArg_ParseTuple(args, "OO&iOn:fewest_moves", &table, convert_counts, &hand,
                          &forbidden, &check, &max_bytes) ||
        !planner_begin(&planner, module, table, hand, forbidden, check, max_bytes))
        return NULL;
    int count = plan_for(&planner, hand);
    if (!planner_end(&planner))
        return NULL;
    if (count > size_of(hand))
        return PyErr_Format(PyExc_ValueError, "no moves use up the hand");
    PyObject *moves = PyTuple_New(count);
    for (int i = 0; moves && i < count; i++) {
        PyObject *move = search_move_of(&planner.search, planner.plan[count - 1 - i]);
        if (move)
            PyTuple_SET_ITEM(moves, i, move);
        else
            Py_CLEAR(moves);
    }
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
    Counts hand;
    int forbidden;
    PyObject *table, *tuple, *check, *result = NULL;
    Py_ssize_t max_bytes;
    if (!PyArg_ParseTuple(args, "OO&O!iOn:plan_lengths", &table, convert_counts, &hand,
                          &PyTuple_Type, &tuple, &forbidden, &check, &max_bytes))
        return NULL;
    Py_ssize_t count = PyTuple_GET_SIZE(tuple);
    Counts *parts = PyMem_Calloc((size_t)count + 1, sizeof(Counts));
    if (!parts)
        return PyErr_NoMemory();
    Planner planner;
    if (read_parts(tuple, hand, parts) &&
        planner_begin(&planner, module, table, hand, forbidden, check, max_bytes)) {
        for (Py_ssize_t i = 0; i < count; i++) /* each part gives way to its answer */
            parts[i] = (Counts)plan_for(&planner, parts[i]);
        if (planner_end(&planner))
            result = PyBytes_FromStringAndSize(NULL, count);
    }
    for (Py_ssize_t i = 0; result && i < count; i++)
        PyBytes_AS_STRING(result)[i] = (char)parts[i];
    PyMem_Free(parts);
    return result;
}
