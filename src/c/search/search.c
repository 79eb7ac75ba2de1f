/* Running a search: without the GIL once it proves long, but ready to be stopped. */
#include "search.h"

/* Getting the GIL back can take 5 ms when another thread has it, so a short search
 * keeps it and a long one asks for it only about every 10 ms. */
#define WORK_BEFORE_FIRST_POLL 100000
#define WORK_PER_POLL 8000000

bool read_tables(const ModuleState *types, PyObject *object, Tables *tables)
{
    if (Py_IS_TYPE(object, types->wild_table_type))
        *tables = (Tables){((WildTable *)object)->table, (WildTable *)object};
    else if (Py_IS_TYPE(object, types->table_type))
        *tables = (Tables){(MoveTable *)object, NULL};
    else {
        PyErr_SetString(PyExc_TypeError, "expected a Table or a WildTable");
        return false;
    }
    return true;
}

bool read_group(PyObject *number, Tables tables, int *group)
{
    return tables.wild ? wild_convert_group(tables.wild, number, group)
                       : convert_group(tables.table, number, group);
}

bool read_state(PyObject *tuple, Tables tables, State *state)
{
    PyObject *hands, *last;
    Counts *held = state->hands;
    *state = (State){0};
    if (!PyArg_ParseTuple(tuple, "O!iOii", &PyTuple_Type, &hands, &state->turn, &last,
                          &state->passes, &state->handicap) ||
        !read_group(last, tables, &state->last) ||
        !PyArg_ParseTuple(hands, "O&O&|O&O&", convert_counts, &held[0], convert_counts,
                          &held[1], convert_counts, &held[2], convert_counts, &held[3]))
        return false;
    state->hand_count = (int)PyTuple_GET_SIZE(hands);
    return require(state_is_live(state, tables.table),
                   "not a state of a game that goes on");
}

static bool load_wild_groups(const WildTable *wild, const State *state)
{
    if (!require(wild_takes_state(wild, state), "too many cards"))
        return false;
    for (int i = 0; i < state->hand_count; i++) {
        GroupSet groups = wild->ordinary;
        wild_narrow(wild, state->hands[i], &groups);
        if (!wild_load(wild, &groups))
            return false;
    }
    for (int i = 0; i < wild->bomb_count; i++)
        if (!wild_load_last(wild, wild->bombs[i].entry.group))
            return false;
    return true;
}

bool search_begin(Search *search, Tables tables, const State *state, uint32_t forbidden,
                  PyObject *check)
{
    /* Loading needs the GIL. Hands only shrink, so no other group can come up. */
    MoveTable *table = tables.table;
    if (tables.wild && !load_wild_groups(tables.wild, state))
        return false;
    if (state->last != LEAD && state->last < MAX_GROUPS &&
        !table_group(table, state->last))
        return false;
    for (int i = 0; i < state->hand_count; i++) {
        GroupSet bodies = bodies_in(table, state->hands[i]);
        FOR_EACH_GROUP (index, bodies)
            if (!table_group(table, index))
                return false;
    }
    search->table = table;
    search->wild = tables.wild;
    search->forbidden = forbidden;
    search->check = check;
    search->work_left = WORK_BEFORE_FIRST_POLL;
    search->thread = NULL;
    search->status = RUNNING;
    list_init(&search->moves);
    plays_init(&search->plays);
    return true;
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
    list_free(&search->moves);
    plays_free(&search->plays);
    if (search->status == OUT_OF_MEMORY)
        PyErr_NoMemory();
    return search->status == RUNNING;
}
