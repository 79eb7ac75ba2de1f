/* The Solver type, which keeps what its searches have found. */
#include "solver.h"

#include <structmember.h>

static bool begin(Solver *solver, PyObject *tuple, State *state)
{
    return require_tuple(tuple) && read_state(tuple, solver->tables, state) &&
           search_begin(&solver->search, solver->tables, state, solver->forbidden,
                        solver->check);
}

static PyObject *winning_move(Solver *solver, PyObject *tuple)
{
    Search *search = &solver->search;
    State state;
    if (!begin(solver, tuple, &state))
        return NULL;
    Play winning = {0, NULL, 0};
    bool wins;
    if (solver->dfpn && !is_beyond_the_table(search->wild, &state) &&
        dfpn_covers(solver->dfpn, &state)) {
        wins = dfpn_solve(solver->dfpn, search, &state, solver->threads, &winning.entry,
                          &solver->nodes);
        winning.cards = winning.entry ? winning.entry->cards : 0;
    } else {
        dfpn_free(solver->dfpn);
        solver->dfpn = NULL;
        wins = landlord_wins_wild(solver, state, &winning);
    }
    wins = wins == (state.turn == 0);
    if (!search_end(search))
        return NULL;
    if (wins && winning.entry)
        return search_move_of(search, winning);
    return Py_NewRef(wins ? search->table->pass_move : Py_None);
}

static bool load_net(Solver *solver, PyObject *load)
{
    Py_XSETREF(solver->net, PyObject_CallNoArgs(load));
    return solver->net && require(PyBytes_CheckExact(solver->net) &&
                                      PyBytes_GET_SIZE(solver->net) == sizeof(Net),
                                  "not the weights of a guide");
}

static PyObject *use_dfpn(Solver *solver, PyObject *args)
{
    Search *search = &solver->search;
    PyObject *tuple, *load;
    State state;
    int threads;
    if (!PyArg_ParseTuple(args, "OOi:use_dfpn", &tuple, &load, &threads) ||
        !require(threads > 0 && threads <= MAX_THREADS, "bad number of threads") ||
        !require(!solver->dfpn && !solver->nodes, "the solver has been used") ||
        !begin(solver, tuple, &state))
        return NULL;
    size_t bytes = dfpn_bytes(search->table, &state);
    if (bytes && bytes < solver->max_bytes &&
        !is_beyond_the_table(search->wild, &state)) {
        if (table_group(search->table, 0) && load_net(solver, load))
            solver->dfpn =
                dfpn_new(search, &state, (const Net *)PyBytes_AS_STRING(solver->net),
                         solver->is_portable, solver->cuts, solver->max_bytes);
        else
            search->status = INTERRUPTED;
    }
    solver->threads = threads;
    return search_end(search) ? PyBool_FromLong(solver->dfpn != NULL) : NULL;
}

static PyObject *alone(PyObject *self, PyObject *(*method)(Solver *, PyObject *),
                       PyObject *argument)
{
    Solver *solver = (Solver *)self;
    if (!publish_pointer(&solver->user, self))
        return PyErr_Format(PyExc_RuntimeError, "the solver is in use");
    PyObject *result = method(solver, argument);
    clear_pointer(&solver->user);
    return result;
}

static PyObject *winning_move_method(PyObject *self, PyObject *tuple)
{
    return alone(self, winning_move, tuple);
}

static PyObject *use_dfpn_method(PyObject *self, PyObject *args)
{
    return alone(self, use_dfpn, args);
}

static PyObject *solver_new(PyTypeObject *type, PyObject *args, PyObject *kwargs)
{
    const ModuleState *types = PyType_GetModuleState(type);
    PyObject *table, *check;
    Tables tables;
    int forbidden;
    Py_ssize_t max_bytes;
    if (!no_keywords("Solver", kwargs) ||
        !PyArg_ParseTuple(args, "OiOn:Solver", &table, &forbidden, &check,
                          &max_bytes) ||
        !read_tables(types, table, &tables))
        return NULL;
    Solver *solver = (Solver *)type->tp_alloc(type, 0);
    if (!solver)
        return NULL;
    solver->table = Py_NewRef(table);
    solver->tables = tables;
    solver->check = Py_NewRef(check);
    solver->forbidden = (uint32_t)forbidden;
    solver->cuts = ALL_CUTS;
    solver->max_bytes = max_bytes < 0 ? 0 : (size_t)max_bytes;
    Py_ssize_t sixteenth = max_bytes / 16;
    memo_init(&solver->results, (1 << KEY_VALUE_BITS) - 1, 12 * sixteenth);
    memo_init(&solver->profiles, UINT64_MAX, 2 * sixteenth);
    memo_init(&solver->names, (UINT64_C(1) << OVERFLOW_ID_BITS) - 1, 2 * sixteenth);
    return (PyObject *)solver;
}

static int solver_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((Solver *)self)->table);
    Py_VISIT(((Solver *)self)->check);
    return 0;
}

static void solver_dealloc(PyObject *self)
{
    Solver *solver = (Solver *)self;
    PyObject_GC_UnTrack(self);
    Py_DECREF(solver->table);
    Py_DECREF(solver->check);
    dfpn_free(solver->dfpn);
    Py_XDECREF(solver->net);
    memo_free(&solver->results);
    memo_free(&solver->profiles);
    memo_free(&solver->names);
    free_instance(self);
}

static PyMemberDef members[] = {
    {"nodes", T_ULONGLONG, offsetof(Solver, nodes), READONLY, "Positions visited."},
    {"cuts", T_UINT, offsetof(Solver, cuts), 0, "A bit for each cut that is on."},
    {"is_portable", T_BOOL, offsetof(Solver, is_portable), 0,
     "Whether to do without vector code."},
    {NULL, 0, 0, 0, NULL},
};

static PyMethodDef methods[] = {
    {"winning_move", winning_move_method, METH_O,
     "winning_move($self, state, /)\n--\n\n"
     "Return a move with which the side to move wins, or None."},
    {"use_dfpn", use_dfpn_method, METH_VARARGS,
     "use_dfpn($self, state, load_guide, threads, /)\n--\n\n"
     "Give a state and what follows from it to the prover, and say if it took them."},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, "Solver(table, forbidden, check, max_bytes, /)\n--\n\n"
                "Solves states of one game, remembering what it has found."},
    {Py_tp_new, solver_new},
    {Py_tp_traverse, solver_traverse},
    {Py_tp_dealloc, solver_dealloc},
    {Py_tp_members, members},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec solver_spec = {
    .name = "doudizhu._native.Solver",
    .basicsize = sizeof(Solver),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_HAVE_GC,
    .slots = slots,
};
