/* Running a search: without the GIL once it proves long, but ready to be stopped. */
#include "search.h"

/* Getting the GIL back can take 5 ms when another thread has it, so a short search
 * keeps it and a long one asks for it only about every 10 ms. */
#define FIRST_FUEL 100000
#define FUEL 8000000

bool read_state(PyObject *tuple, const Table *table, State *state)
{
    PyObject *hands, *last;
    Counts *held = state->hands;
    *state = (State){0};
    if (!PyArg_ParseTuple(tuple, "O!iOii", &PyTuple_Type, &hands, &state->turn, &last,
                          &state->passes, &state->handicap) ||
        !convert_group(table, last, &state->last) ||
        !PyArg_ParseTuple(hands, "O&O&|O&O&", convert_counts, &held[0], convert_counts,
                          &held[1], convert_counts, &held[2], convert_counts, &held[3]))
        return false;
    state->hand_count = (int)PyTuple_GET_SIZE(hands);
    return require(state_is_live(state, table), "not a state of a game that goes on");
}

bool search_begin(Search *search, Table *table, const State *state, uint32_t forbidden,
                  PyObject *check)
{
    /* Loading needs the GIL. Hands only shrink, so no other group can come up. */
    if (state->last != LEAD && !table_group(table, state->last))
        return false;
    for (int i = 0; i < state->hand_count; i++) {
        GroupSet bodies = bodies_in(table, state->hands[i]);
        FOR_EACH_GROUP (place, bodies)
            if (!table_group(table, place))
                return false;
    }
    search->table = table;
    search->forbidden = forbidden;
    search->check = check;
    search->fuel = FIRST_FUEL;
    search->thread = NULL;
    search->status = RUNNING;
    list_init(&search->moves);
    return true;
}

static void take_gil(Search *search)
{
    if (search->thread)
        PyEval_RestoreThread(search->thread);
    search->thread = NULL;
}

void search_refuel(Search *search)
{
    if (search->status != RUNNING)
        return;
    take_gil(search);
    PyObject *result = PyErr_CheckSignals() ? NULL : PyObject_CallNoArgs(search->check);
    if (!result) {
        search->status = INTERRUPTED;
        return;
    }
    Py_DECREF(result);
    search->fuel = FUEL;
    search->thread = PyEval_SaveThread();
}

bool search_end(Search *search)
{
    take_gil(search);
    list_free(&search->moves);
    if (search->status == OUT_OF_MEMORY)
        PyErr_NoMemory();
    return search->status == RUNNING;
}
