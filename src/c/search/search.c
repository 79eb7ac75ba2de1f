#include "search.h"

/* Taking the GIL back can take 5 ms if another thread has it. So a short search never
 * releases it, and a long search takes it only about every 10 ms. */
#define WORK_BEFORE_FIRST_POLL 100000
#define WORK_PER_POLL 8000000

bool search_init(Search *search, PyObject *module, PyObject *table, int forbidden,
                 PyObject *check)
{
    PyTypeObject **types = module_state(module)->types;
    search->wild = Py_IS_TYPE(table, types[WILD_TYPE]) ? (WildTable *)table : NULL;
    if (!search->wild && !Py_IS_TYPE(table, types[TABLE_TYPE])) {
        PyErr_SetString(PyExc_TypeError, "expected a MoveTable or a WildTable");
        return false;
    }
    search->table = search->wild ? search->wild->table : (MoveTable *)table;
    search->forbidden = (uint32_t)forbidden;
    search->check = check;
    return true;
}

bool search_convert_group(const Search *search, PyObject *number, int *group)
{
    return search->wild ? wild_convert_group(search->wild, number, group)
                        : convert_group(search->table, number, group);
}

static bool load_wild_groups(const WildTable *wild, const State *state)
{
    if (!require(wild_takes_state(wild, state), "too many cards"))
        return false;
    for (int i = 0; i < state->hand_count; i++) {
        GroupSet groups = wild_groups_in(wild, state->hands[i]);
        if (!wild_load(wild, &groups))
            return false;
    }
    for (int i = 0; i < wild->bomb_count; i++)
        if (!ensure_loaded(wild->table, wild->bombs[i].entry.group))
            return false;
    return true;
}

/* Hands only shrink, so the search can meet no group that is not loaded here. */
bool search_begin(Search *search, const State *state)
{
    if ((search->wild && !load_wild_groups(search->wild, state)) ||
        !ensure_loaded(search->table, state->last))
        return false;
    for (int i = 0; i < state->hand_count; i++) {
        GroupSet bodies = bodies_in(search->table, state->hands[i]);
        FOR_EACH_GROUP (index, bodies)
            if (!table_group(search->table, index))
                return false;
    }
    search->work_left = WORK_BEFORE_FIRST_POLL;
    search->thread = NULL;
    search->status = RUNNING;
    plays_init(&search->plays);
    return true;
}

bool search_begin_at(Search *search, PyObject *tuple, State *state)
{
    PyObject *hands, *last;
    *state = (State){0};
    if (!require_tuple(tuple) ||
        !PyArg_ParseTuple(tuple, "O!iOii", &PyTuple_Type, &hands, &state->turn, &last,
                          &state->passes, &state->handicap) ||
        !require(PyTuple_GET_SIZE(hands) <= MAX_HANDS, "too many hands"))
        return false;
    state->hand_count = (int)PyTuple_GET_SIZE(hands);
    return search_convert_group(search, last, &state->last) &&
           convert_counts_tuple(hands, state->hands, state->hand_count) &&
           require(state_is_live(state, search->table), "not a game in progress") &&
           search_begin(search, state);
}

bool search_push_wild(Search *search, Selection *selection, Counts hand)
{
    size_t before = search->plays.count;
    wild_narrow(search->wild, hand, &selection->groups);
    wild_add_plays(search->wild, selection, hand, search->forbidden, &search->plays);
    if (search->plays.out_of_memory)
        return search_out_of_memory(search);
    return search_add_work(search, 500 + 40 * (int64_t)(search->plays.count - before));
}

void search_take_gil(Search *search)
{
    if (search->thread)
        PyEval_RestoreThread(search->thread);
    search->thread = NULL;
}

void search_release_gil(Search *search)
{
    if (!search->thread)
        search->thread = PyEval_SaveThread();
}

bool search_load(Search *search, const GroupSet *groups)
{
    MoveTable *table = search->table;
    void **slots = search->wild ? (void **)table->filters : (void **)table->groups;
    FOR_EACH_GROUP (index, *groups) {
        if (load_pointer(&slots[index]) || search->status != RUNNING)
            continue;
        search_take_gil(search);
        if (search->wild ? !wild_load(search->wild, groups)
                         : !table_group(table, index))
            search->status = INTERRUPTED;
    }
    return search->status == RUNNING;
}

void search_poll(Search *search)
{
    if (search->status != RUNNING)
        return;
    search_take_gil(search);
    PyObject *result = PyErr_CheckSignals() ? NULL : PyObject_CallNoArgs(search->check);
    if (!result) {
        search->status = INTERRUPTED;
        return;
    }
    Py_DECREF(result);
    search->work_left = WORK_PER_POLL;
    search_release_gil(search);
}

bool search_end(Search *search)
{
    search_take_gil(search);
    plays_free(&search->plays);
    if (search->status == OUT_OF_MEMORY)
        PyErr_NoMemory();
    return search->status == RUNNING;
}
