/* The Solver type, which keeps what its searches have found. */
#include "solver.h"

#include <structmember.h>

static PyObject *winning_move(Solver *solver, PyObject *tuple)
{
    Tables tables = solver->tables;
    State state;
    if (!read_state(tuple, tables, &state) ||
        !search_begin(&solver->search, tables, &state, solver->forbidden,
                      solver->check))
        return NULL;
    Play winning = {0, NULL, 0};
    bool wins = first_hand_wins_wild(solver, state, &winning) == (state.turn == 0);
    if (!search_end(&solver->search))
        return NULL;
    if (wins && winning.entry)
        return search_move_of(&solver->search, winning);
    return Py_NewRef(wins ? tables.table->pass_move : Py_None);
}

static PyObject *winning_move_method(PyObject *self, PyObject *tuple)
{
    Solver *solver = (Solver *)self;
    if (!require_tuple(tuple))
        return NULL;
    if (!publish_pointer(&solver->user, self))
        return PyErr_Format(PyExc_RuntimeError, "the solver is in use");
    PyObject *result = winning_move(solver, tuple);
    clear_pointer(&solver->user);
    return result;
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
    Py_ssize_t sixteenth = max_bytes / 16;
    memo_init(&solver->results, (1 << OUTLINE_SPARE_BITS) - 1, 12 * sixteenth);
    memo_init(&solver->profiles, UINT64_MAX, 2 * sixteenth);
    memo_init(&solver->names, (UINT64_C(1) << OUTLINE_NAME_BITS) - 1, 2 * sixteenth);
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
    memo_free(&solver->results);
    memo_free(&solver->profiles);
    memo_free(&solver->names);
    free_instance(self);
}

static PyMemberDef members[] = {
    {"nodes", T_ULONGLONG, offsetof(Solver, nodes), READONLY, "Positions visited."},
    {NULL, 0, 0, 0, NULL},
};

static PyMethodDef methods[] = {
    {"winning_move", winning_move_method, METH_O,
     "winning_move($self, state, /)\n--\n\n"
     "Return a move with which the side to move wins, or None."},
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
