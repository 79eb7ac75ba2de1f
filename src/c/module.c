/* The module doudizhu._native, and helpers that its types share. */
#include "batch/batch.h"
#include "bots/bot.h"
#include "fastpath/fastpath.h"

#include <structmember.h>

bool require(bool condition, const char *message)
{
    if (!condition)
        PyErr_SetString(PyExc_ValueError, message);
    return condition;
}

bool require_tuple(PyObject *object)
{
    if (!PyTuple_Check(object))
        PyErr_SetString(PyExc_TypeError, "expected a tuple");
    return PyTuple_Check(object);
}

bool require_arguments(const char *name, Py_ssize_t count, Py_ssize_t wanted)
{
    if (count != wanted)
        PyErr_Format(PyExc_TypeError, "%s takes %zd arguments", name, wanted);
    return count == wanted;
}

int convert_counts(PyObject *object, void *counts)
{
    /* Unlike its unsigned sibling, this conversion is quick for large ints. */
    long long value = PyLong_AsLongLong(object);
    if (value == -1 && PyErr_Occurred())
        return 0;
    *(Counts *)counts = (Counts)value;
    return require(valid_counts((Counts)value), "counts must be 0 to 8 for 15 ranks");
}

bool no_keywords(const char *name, PyObject *kwargs)
{
    if (!kwargs || !PyDict_Size(kwargs))
        return true;
    PyErr_Format(PyExc_TypeError, "%s takes no keyword arguments", name);
    return false;
}

Py_ssize_t slot_offset(PyObject *cls, const char *name)
{
    PyObject *slot = PyObject_GetAttrString(cls, name);
    if (!slot)
        return -1;
    Py_ssize_t offset = -1;
    if (Py_IS_TYPE(slot, &PyMemberDescr_Type) && PyType_Check(cls) &&
        PyType_IsSubtype((PyTypeObject *)cls, PyDescr_TYPE(slot)) &&
        ((PyMemberDescrObject *)slot)->d_member->type == T_OBJECT_EX)
        offset = ((PyMemberDescrObject *)slot)->d_member->offset;
    else
        PyErr_Format(PyExc_TypeError, "%s must be a slot", name);
    Py_DECREF(slot);
    return offset;
}

void free_instance(PyObject *self)
{
    PyTypeObject *type = Py_TYPE(self);
    type->tp_free(self);
    Py_DECREF(type);
}

static bool add_type(PyObject *module, PyType_Spec *spec, PyTypeObject **type)
{
    *type = (PyTypeObject *)PyType_FromModuleAndSpec(module, spec, NULL);
    if (*type && spec->flags & Py_TPFLAGS_DISALLOW_INSTANTIATION)
        return true; /* Python has no use for its name */
    return *type && PyModule_AddType(module, *type) == 0;
}

static int module_exec(PyObject *module)
{
    ModuleState *state = PyModule_GetState(module);
    bool good = add_type(module, &packer_spec, &state->packer_type) &&
                add_type(module, &move_table_spec, &state->table_type) &&
                add_type(module, &wild_table_spec, &state->wild_table_type) &&
                add_type(module, &fast_path_spec, &state->fast_path_type) &&
                add_type(module, &solver_spec, &state->solver_type) &&
                add_type(module, &batch_spec, &state->batch_type);
    return good ? 0 : -1;
}

static int module_traverse(PyObject *module, visitproc visit, void *arg)
{
    ModuleState *state = PyModule_GetState(module);
    Py_VISIT(state->packer_type);
    Py_VISIT(state->table_type);
    Py_VISIT(state->wild_table_type);
    Py_VISIT(state->fast_path_type);
    Py_VISIT(state->solver_type);
    Py_VISIT(state->batch_type);
    return 0;
}

static int module_clear(PyObject *module)
{
    ModuleState *state = PyModule_GetState(module);
    Py_CLEAR(state->packer_type);
    Py_CLEAR(state->table_type);
    Py_CLEAR(state->wild_table_type);
    Py_CLEAR(state->fast_path_type);
    Py_CLEAR(state->solver_type);
    Py_CLEAR(state->batch_type);
    return 0;
}

static void module_free(void *module)
{
    module_clear(module);
}

static PyMethodDef functions[] = {
    {"fast_classify", fast_classify, METH_VARARGS,
     "fast_classify(function, packer, classes, default, /)\n--\n\n"
     "Answer for a hand or simple text that has a single reading, if it is allowed."},
    {"fast_legal_moves", fast_legal_moves, METH_VARARGS,
     "fast_legal_moves(function, packer, classes, default, /)\n--\n\n"
     "Answer for a hand or simple text that leads, or follows an allowed move."},
    {"fast_position_moves", fast_position_moves, METH_VARARGS,
     "fast_position_moves(function, packer, classes, default, /)\n--\n\n"
     "Answer for a position that is still being played."},
    {"fast_position_play", fast_position_play, METH_VARARGS,
     "fast_position_play(function, packer, classes, default, /)\n--\n\n"
     "Answer for a move that is legal in the position."},
    {"fast_subtract", fast_subtract, METH_VARARGS,
     "fast_subtract(function, hand_class, /)\n--\n\n"
     "Answer for a hand of one deck that holds a move."},
    {"fast_constructor", fast_constructor, METH_VARARGS,
     "fast_constructor(function, cls, slots, /)\n--\n\n"
     "Stand in for a function that only fills the slots of a new instance."},
    {"fewest_moves", fewest_moves, METH_VARARGS,
     "fewest_moves(table, hand, forbidden, check, max_bytes, /)\n--\n\n"
     "Return as few moves as possible that use up a hand."},
    {"plan_lengths", plan_lengths, METH_VARARGS,
     "plan_lengths(table, hand, parts, forbidden, check, max_bytes, /)\n--\n\n"
     "Return how few moves use up each of some parts of a hand."},
    {"playouts", playouts, METH_VARARGS,
     "playouts(table, state, forbidden, check, games, seed, /)\n--\n\n"
     "Return how many random games each hand finishes first."},
    {"perft", perft, METH_VARARGS,
     "perft(table, state, forbidden, check, depth, /)\n--\n\n"
     "Return the number of lines of exactly depth turns."},
    {"deal_hands", FAST_METHOD(deal_hands),
     "deal_hands(cards, sizes, number, /)\n--\n\n"
     "Shuffle some cards by a number, and deal hands of some sizes."},
    {"encode_cards", encode_cards, METH_O,
     "encode_cards(cards, /)\n--\n\n"
     "Return the 54 bytes of some cards from one deck."},
    {"encode_turn", encode_turn, METH_VARARGS,
     "encode_turn(role, hand, played, recent, bombs, /)\n--\n\n"
     "Return the observation of the player to move, and after it the history."},
    {"bot_options", bot_options, METH_VARARGS,
     "bot_options(turn, /)\n--\n\n"
     "Return the moves that are worth rating."},
    {"bot_ratings", bot_ratings, METH_VARARGS,
     "bot_ratings(turn, moves, /)\n--\n\n"
     "Return how much the policy likes each of some moves."},
    {"bot_deals", bot_deals, METH_VARARGS,
     "bot_deals(turn, known, history, doubt, seed, count, steps, /)\n--\n\n"
     "Return some deals of the hidden cards that would explain the play so far, "
     "and the work."},
    {"bot_rollouts", bot_rollouts, METH_VARARGS,
     "bot_rollouts(turn, moves, deals, /)\n--\n\n"
     "Return what each move comes to when the policy plays some deals out, "
     "and the work."},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, module_exec},
#if PY_VERSION_HEX >= 0x030C0000
    {Py_mod_multiple_interpreters, Py_MOD_PER_INTERPRETER_GIL_SUPPORTED},
#endif
#if PY_VERSION_HEX >= 0x030D0000
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "doudizhu._native",
    .m_doc = "The C core. doudizhu._core is its twin, and documents it.",
    .m_size = sizeof(ModuleState),
    .m_methods = functions,
    .m_slots = slots,
    .m_traverse = module_traverse,
    .m_clear = module_clear,
    .m_free = module_free,
};

PyMODINIT_FUNC PyInit__native(void)
{
    return PyModuleDef_Init(&definition);
}
