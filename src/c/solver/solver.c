#include "solver.h"
#include "../base/threads.h"

#include <structmember.h>

/* A second call could start during a search, from another thread or from `check`. */
static bool begin(Solver *solver, PyObject *tuple, State *state)
{
    if (!require_unused(&solver->in_use, "the solver is in use"))
        return false;
    if (search_begin_at(&solver->endgame.search, tuple, state))
        return true;
    clear_flag(&solver->in_use);
    return false;
}

static bool end(Solver *solver)
{
    bool ok = search_end(&solver->endgame.search);
    clear_flag(&solver->in_use);
    return ok;
}

static PyObject *winning_move(PyObject *self, PyObject *tuple)
{
    Solver *solver = (Solver *)self;
    Search *search = &solver->endgame.search;
    State state;
    if (!begin(solver, tuple, &state))
        return NULL;
    Play winning = {0, NULL, 0};
    bool wins;
    if (solver->dfpn && !is_wild_state(search->wild, &state) &&
        dfpn_covers(solver->dfpn, &state)) {
        wins = dfpn_solve(solver->dfpn, search, &state, solver->threads, &winning.entry,
                          &solver->endgame.nodes);
        winning.cards = winning.entry ? winning.entry->cards : 0;
    } else {
        dfpn_free(solver->dfpn);
        solver->dfpn = NULL;
        wins = landlord_wins(&solver->endgame, state, &winning);
    }
    wins = wins == (state.turn == 0);
    if (!end(solver))
        return NULL;
    if (wins && winning.entry)
        return move_of_play(search->wild, winning);
    return Py_NewRef(wins ? search->table->pass_move : Py_None);
}

/* Leaves `dfpn` NULL if it does not support the state. False means an exception. */
static bool make_dfpn(Solver *solver, const State *state, PyObject *load_net)
{
    Search *search = &solver->endgame.search;
    int path = solver->vector_path;
    int fastest = module_state(PyType_GetModule(Py_TYPE(solver)))->fastest_path;
    if (!require(!solver->dfpn && !solver->endgame.nodes, "the solver has been used") ||
        !require(path >= 0 && path <= fastest, "this machine has no such vector path"))
        return false;
    Py_ssize_t bytes = (Py_ssize_t)dfpn_bytes(search->table, state);
    if (!bytes || bytes >= solver->max_bytes || is_wild_state(search->wild, state))
        return true;
    Py_XSETREF(solver->net, PyObject_CallNoArgs(load_net));
    if (!solver->net || !table_group(search->table, 0) ||
        !require(PyBytes_CheckExact(solver->net) &&
                     PyBytes_GET_SIZE(solver->net) == sizeof(Net),
                 "not the weights of the net"))
        return false;
    const Net *net = (const Net *)PyBytes_AS_STRING(solver->net);
    solver->dfpn = dfpn_new(search, state, net, &VECTOR_PATHS[path],
                            solver->endgame.cuts, (size_t)solver->max_bytes);
    return require_memory(solver->dfpn);
}

static PyObject *use_dfpn(PyObject *self, PyObject *args)
{
    Solver *solver = (Solver *)self;
    PyObject *tuple, *load_net, *result = NULL;
    State state;
    int threads;
    if (!PyArg_ParseTuple(args, "OOi:use_dfpn", &tuple, &load_net, &threads) ||
        !require(threads > 0 && threads <= MAX_THREADS, "bad number of threads") ||
        !begin(solver, tuple, &state))
        return NULL;
    if (make_dfpn(solver, &state, load_net)) {
        solver->threads = threads;
        result = PyBool_FromLong(solver->dfpn != NULL);
    }
    end(solver); /* cannot fail, because nothing has been searched */
    return result;
}

static PyObject *solver_new(PyTypeObject *type, PyObject *args, PyObject *kwargs)
{
    PyObject *table, *check;
    int forbidden;
    Solver *solver = object_new(type, args, kwargs);
    if (solver &&
        PyArg_ParseTuple(args, "OiOn:Solver", &table, &forbidden, &check,
                         &solver->max_bytes) &&
        search_init(&solver->endgame.search, PyType_GetModule(type), table, forbidden,
                    check)) {
        endgame_init(&solver->endgame, solver->max_bytes);
        solver->vector_path = module_state(PyType_GetModule(type))->fastest_path;
    } else {
        Py_CLEAR(solver);
    }
    return (PyObject *)solver;
}

static void solver_dealloc(PyObject *self)
{
    Solver *solver = (Solver *)self;
    PyObject_GC_UnTrack(self);
    dfpn_free(solver->dfpn);
    Py_XDECREF(solver->net);
    endgame_free(&solver->endgame);
    object_dealloc(self);
}

static PyMemberDef members[] = {
    {"nodes", T_ULONGLONG, offsetof(Solver, endgame.nodes), READONLY, NULL},
    {"cuts", T_UINT, offsetof(Solver, endgame.cuts), 0, NULL},
    {"vector_path", T_INT, offsetof(Solver, vector_path), 0, NULL},
    {NULL, 0, 0, 0, NULL},
};

static PyMethodDef methods[] = {
    {"winning_move", winning_move, METH_O, SIGNATURE("winning_move($self, state, /)")},
    {"use_dfpn", use_dfpn, METH_VARARGS,
     SIGNATURE("use_dfpn($self, state, load_net, threads, /)")},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, SIGNATURE("Solver(table, forbidden, check, max_bytes, /)")},
    {Py_tp_new, solver_new},
    {Py_tp_traverse, object_traverse},
    {Py_tp_dealloc, solver_dealloc},
    {Py_tp_members, members},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec solver_spec = TYPE_SPEC("Solver", Solver, slots, 0);
