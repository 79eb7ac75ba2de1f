#include "fewest.h"
#include "memo.h"

typedef struct {
    Memo too_few; /* for a hand: the largest number of moves known to be too few */
    Play plan[MAX_SIZE]; /* the moves that were found, last first */
    int largest;         /* with wild cards: the size of the hand's largest play */
    Search search;
} Planner;

static int largest_move(const MoveTable *table, const GroupSet *bodies)
{
    int largest = 0;
    FOR_EACH_GROUP (index, *bodies)
        if (table->sizes[index] > largest)
            largest = table->sizes[index];
    return largest;
}

/* Whether at most `max_moves` moves use up a hand. If so, they are put in the plan. */
static bool fits_in(Planner *planner, Counts hand, int max_moves)
{
    Search *search = &planner->search;
    Key key = {hand, 0};
    uint64_t too_few;
    if (!hand)
        return true;
    if (!search_add_work(search, 150) ||
        (memo_get(&planner->too_few, key, &too_few) && too_few >= (uint64_t)max_moves))
        return false;
    /* Hands only shrink, so no later move is larger than the largest one now. The first
     * move must have all the cards that the later ones cannot. */
    GroupSet groups = bodies_in(search->table, hand);
    int min_size =
        size_of(hand) - (max_moves - 1) * largest_move(search->table, &groups);
    GroupSet candidates = {{0}};
    FOR_EACH_GROUP (index, groups)
        if (search->table->sizes[index] >= min_size)
            add_group(&candidates, index);
    size_t first = search->plays.count;
    bool found = false;
    search_push(search, &candidates, hand);
    /* The order of moves does not matter, so the first must have the lowest rank. */
    int lowest = lowest_rank(hand);
    for (size_t i = search->plays.count; i > first && search->status == RUNNING; i--) {
        const Entry *entry = search->plays.items[i - 1].entry;
        if (count_of(entry->cards, lowest) &&
            (max_moves > 1 ? fits_in(planner, hand - entry->cards, max_moves - 1)
                           : entry->cards == hand)) {
            planner->plan[max_moves - 1] = (Play){entry->cards, entry, 0};
            found = true;
            break;
        }
    }
    search->plays.count = first;
    if (!found)
        memo_put(&planner->too_few, search, key, (uint64_t)max_moves);
    return found;
}

/* With wild cards, generating the plays of each part of the hand would be too slow. But
 * whether some cards are a play does not depend on the other cards. So the plays of the
 * whole hand are listed once, sorted, and then looked up. */

/* Orders plays by their first rank, and then from the largest to the smallest. */
static int sort_key(const Search *search, Counts cards)
{
    return 256 * lowest_bit(first_rank(search->wild, cards)) + MAX_SIZE -
           size_of(cards);
}

static void list_wild_plays(Planner *planner, Counts hand)
{
    Search *search = &planner->search;
    PlayList *list = &search->plays;
    Selection all = wild_answers(search->wild, LEAD);
    search_push_wild(search, &all, hand);
    planner->largest = 0;
    for (Play *play = list->items; play < list->items + list->count; play++) {
        play->cost = sort_key(search, play->cards);
        if (size_of(play->cards) > planner->largest)
            planner->largest = size_of(play->cards);
    }
    plays_sort(list, 0);
    size_t kept = 0; /* keep only one reading of the same cards */
    for (size_t i = 0; i < list->count; i++)
        if (!kept || list->items[kept - 1].cards != list->items[i].cards)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

/* Returns the index at which some cards are in the sorted list, or would be. */
static size_t find(const PlayList *list, int cost, Counts cards)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const Play *play = &list->items[middle];
        if (play->cost < cost || (play->cost == cost && play->cards < cards))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Like fits_in, for a part of the hand whose plays have been listed. */
static bool wild_fits_in(Planner *planner, Counts part, int max_moves)
{
    Search *search = &planner->search;
    const PlayList *list = &search->plays;
    Key key = {part, 0};
    uint64_t too_few;
    if (!part)
        return true;
    if (!search_add_work(search, 50) ||
        (max_moves > 1 && memo_get(&planner->too_few, key, &too_few) &&
         too_few >= (uint64_t)max_moves))
        return false;
    /* The first play must take all the cards that the others cannot. */
    int size = size_of(part), cost = sort_key(search, part);
    int min_size = size - (max_moves - 1) * planner->largest;
    int last_key = cost + size - (min_size > 1 ? min_size : 1);
    size_t first = find(list, cost, max_moves > 1 ? 0 : part), i = first;
    size_t end = max_moves > 1 || first == list->count ? list->count : first + 1;
    for (; i < end && list->items[i].cost <= last_key; i++) {
        Counts cards = list->items[i].cards;
        if (max_moves > 1 ? holds(part, cards) &&
                                wild_fits_in(planner, part - cards, max_moves - 1)
                          : cards == part) {
            planner->plan[max_moves - 1] = list->items[i];
            return true;
        }
    }
    if (max_moves > 1 && search_add_work(search, 2 * (int64_t)(i - first)))
        memo_put(&planner->too_few, search, key, (uint64_t)max_moves);
    return false;
}

/* Returns the length of a shortest plan, or the hand's size plus 1 if there is none. */
static int plan_for(Planner *planner, Counts hand)
{
    int count = hand != 0;
    while (count <= size_of(hand) &&
           !(planner->search.wild ? wild_fits_in : fits_in)(planner, hand, count))
        count++;
    return count;
}

/* Needs a search that has been initialised. On success, call planner_end. */
static bool planner_begin(Planner *planner, Counts hand, Py_ssize_t max_bytes)
{
    Search *search = &planner->search;
    if (search->wild && !(hand & search->wild->wild))
        search->wild = NULL;
    if (!search_begin(search, &(State){.hands = {hand}, .hand_count = 1, .last = LEAD}))
        return false;
    memo_init(&planner->too_few, UINT64_MAX, max_bytes);
    if (search->wild)
        list_wild_plays(planner, hand);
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
        !search_init(&planner.search, module, table, forbidden, check) ||
        !planner_begin(&planner, hand, max_bytes))
        return NULL;
    int count = plan_for(&planner, hand);
    if (!planner_end(&planner))
        return NULL;
    if (count > size_of(hand))
        return PyErr_Format(PyExc_ValueError, "no moves use up the hand");
    PyObject *moves = PyTuple_New(count);
    for (int i = 0; moves && i < count; i++)
        set_item(&moves, i,
                 move_of_play(planner.search.wild, planner.plan[count - 1 - i]));
    return moves;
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
    bool ok = convert_counts_tuple(tuple, parts, count);
    for (Py_ssize_t i = 0; ok && i < count; i++)
        ok = require(holds(hand, parts[i]), "not a part of the hand");
    if (ok && search_init(&planner.search, module, table, forbidden, check) &&
        planner_begin(&planner, hand, max_bytes)) {
        for (Py_ssize_t i = 0; i < count; i++) /* replace each part with its answer */
            parts[i] = (Counts)plan_for(&planner, parts[i]);
        if (planner_end(&planner))
            result = PyBytes_FromStringAndSize(NULL, count);
    }
    for (Py_ssize_t i = 0; result && i < count; i++)
        PyBytes_AS_STRING(result)[i] = (char)parts[i];
    PyMem_Free(parts);
    return result;
}
