/* The Shortcut type. It has a __dict__, which lets it take on the name, docstring and
 * signature of the function that it stands in for. */
#include "fastpath.h"

#include <structmember.h>

/* Making one */

static bool set_up(FastPath *self, const ModuleState *state, PyObject *args)
{
    PyObject *classes, *rules;
    self->args = Py_NewRef(args);
    if (!PyArg_ParseTuple(args, "OO!O!O", &self->function, state->packer_type,
                          &self->packer, &PyTuple_Type, &classes, &rules) ||
        !PyArg_ParseTuple(classes, "OOOOO", &self->classes[HAND], &self->classes[MOVE],
                          &self->classes[RULES], &self->classes[CARD],
                          &self->classes[RANK]))
        return false;
    for (int i = 0; i < FIELD_COUNT; i++) {
        self->offsets[i] = slot_offset(self->classes[FIELDS[i].owner], FIELDS[i].name);
        if (self->offsets[i] < 0)
            return false;
    }
    self->table_type = state->table_type;
    self->wild_table_type = state->wild_table_type;
    if (!require(read_rules(self, rules, &self->usual), "the rules need a table"))
        return false;
    Py_INCREF(self->usual.table);
    self->default_rules = rules;
    return (self->zero = PyLong_FromLong(0)) != NULL &&
           (self->last_name = PyUnicode_InternFromString("last")) != NULL &&
           (self->rules_name = PyUnicode_InternFromString("rules")) != NULL &&
           (self->wild_name = PyUnicode_InternFromString("wild")) != NULL &&
           (self->parts_name = PyUnicode_InternFromString("_parts")) != NULL;
}

PyObject *fast_path_new(PyObject *module, PyObject *args, vectorcallfunc call)
{
    const ModuleState *state = PyModule_GetState(module);
    FastPath *self = (FastPath *)PyType_GenericAlloc(state->fast_path_type, 0);
    if (!self)
        return NULL;
    self->vectorcall = call;
    if (!set_up(self, state, args)) {
        Py_DECREF(self);
        return NULL;
    }
    return (PyObject *)self;
}

/* Wild ranks */

static bool is_rank(const FastPath *self, PyObject *object)
{
    return (PyObject *)Py_TYPE(object) == self->classes[RANK];
}

WildTable *find_wild_table(const FastPath *self, PyObject *rules, PyObject *ranks)
{
    /* A plain 7 is no rank, though it would be found as one. */
    bool usual = PyTuple_CheckExact(ranks);
    for (Py_ssize_t i = 0; usual && i < PyTuple_GET_SIZE(ranks); i++)
        usual = is_rank(self, PyTuple_GET_ITEM(ranks, i));
    usual |= PyUnicode_CheckExact(ranks) || is_rank(self, ranks);
    PyObject *tables = read_slot(self, rules, WILD_TABLES);
    if (!usual || !tables || !PyDict_CheckExact(tables))
        return NULL;
    PyObject *table = PyDict_GetItem(tables, ranks); /* none is ever taken out */
    return table && Py_IS_TYPE(table, self->wild_table_type)
               ? (WildTable *)Py_NewRef(table)
               : NULL;
}

/* Behaving like a function */

static PyObject *fast_path_bind(PyObject *self, PyObject *instance,
                                PyObject *Py_UNUSED(type))
{
    if (!instance || instance == Py_None)
        return Py_NewRef(self);
    return PyMethod_New(self, instance);
}

static PyObject *fast_path_repr(PyObject *self)
{
    return PyObject_Repr(((FastPath *)self)->function);
}

static PyObject *fast_path_reduce(PyObject *self, PyObject *Py_UNUSED(ignored))
{
    return PyObject_GetAttrString(self, "__qualname__");
}

static int fast_path_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((FastPath *)self)->dict);
    Py_VISIT(((FastPath *)self)->args);
    Py_VISIT(((FastPath *)self)->usual.table);
    return 0;
}

static void fast_path_dealloc(PyObject *object)
{
    FastPath *self = (FastPath *)object;
    PyObject_GC_UnTrack(object);
    PyObject_ClearWeakRefs(object);
    Py_XDECREF(self->dict);
    Py_XDECREF(self->args);
    Py_XDECREF(self->usual.table);
    Py_XDECREF(self->zero);
    Py_XDECREF(self->last_name);
    Py_XDECREF(self->rules_name);
    Py_XDECREF(self->wild_name);
    Py_XDECREF(self->parts_name);
    free_instance(object);
}

static PyMemberDef members[] = {
    {"__vectorcalloffset__", T_PYSSIZET, offsetof(FastPath, vectorcall), READONLY,
     NULL},
    {"__dictoffset__", T_PYSSIZET, offsetof(FastPath, dict), READONLY, NULL},
    {"__weaklistoffset__", T_PYSSIZET, offsetof(FastPath, weak_references), READONLY,
     NULL},
    {NULL, 0, 0, 0, NULL},
};

static PyGetSetDef properties[] = {
    {"__dict__", PyObject_GenericGetDict, NULL, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyMethodDef methods[] = {
    {"__reduce__", fast_path_reduce, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_call, PyVectorcall_Call},
    {Py_tp_descr_get, fast_path_bind},
    {Py_tp_repr, fast_path_repr},
    {Py_tp_traverse, fast_path_traverse},
    {Py_tp_dealloc, fast_path_dealloc},
    {Py_tp_members, members},
    {Py_tp_getset, properties},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec fast_path_spec = {
    .name = "doudizhu._native.FastPath",
    .basicsize = sizeof(FastPath),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_HAVE_GC |
             Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR |
             Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .slots = slots,
};
