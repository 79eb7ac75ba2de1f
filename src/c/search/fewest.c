/* A shortest way to use up a hand, by allowing one move more until there is one. */
#include "search.h"

typedef struct {
    Search search;
    Memo too_few; /* for a hand: the most moves that are known not to be enough */
    Play plan[MAX_SIZE];
} Planner;

/* Pushes the plays with which `hand` might be used up in `most` moves. Hands only
 * shrink, so no later move is larger than the largest now. The first must therefore
 * take all the cards that the others cannot. */
static void push_large_plays(Search *search, Counts hand, int most)
{
    const WildTable *wild = search->wild;
    const uint8_t *sizes = search->table->sizes;
    GroupSet groups = wild ? wild->ordinary : bodies_in(search->table, hand);
    int largest = 0;
    if (most == 1)
        intersect(&groups, &search->table->of_size[size_of(hand)]);
    if (wild) {
        wild_narrow(wild, hand, &groups);
        largest = size_of(hand & wild->wild) + 4; /* no bomb is larger */
    }
    FOR_EACH_GROUP (place, groups)
        if (sizes[place] > largest)
            largest = sizes[place];
    int least = size_of(hand) - (most - 1) * largest;
    Choice large = {{{0}}, 0};
    FOR_EACH_GROUP (place, groups)
        if (sizes[place] >= least)
            add_group(&large.groups, place);
    if (wild)
        search_push_wild(search, &large, hand);
    else
        search_push(search, &large.groups, hand);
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
    size_t first = search_height(search);
    bool found = false;
    push_large_plays(search, hand, most);
    Counts needed = first_rank(search, hand);
    for (size_t i = search_height(search); i > first && search->status == RUNNING;
         i--) {
        Play play = search_play(search, i - 1);
        if (play.cards & needed &&
            (most > 1 ? fits_in(planner, hand - play.cards, most - 1)
                      : play.cards == hand)) {
            planner->plan[most - 1] = play;
            found = true;
            break;
        }
    }
    search_pop_to(search, first);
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
    Tables tables;
    State state = {.hand_count = 1, .last = LEAD};
    int forbidden;
    PyObject *table, *check;
    Py_ssize_t max_bytes;
    Planner planner;
    if (!PyArg_ParseTuple(args, "OO&iOn:fewest_moves", &table, convert_counts,
                          &state.hands[0], &forbidden, &check, &max_bytes) ||
        !read_tables(types, table, &tables) ||
        !search_begin(&planner.search, tables, &state, (uint32_t)forbidden, check))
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
        search_begin(&planner.search, (Tables){table, NULL}, &state,
                     (uint32_t)forbidden, check)) {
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
