#include "fastpath.h"

#include <structmember.h>

/* Construction */

bool find_offsets(FastPath *self)
{
    for (int i = 0; i < FIELD_COUNT; i++) {
        PyObject *cls = self->classes[FIELDS[i].owner];
        if (cls && (self->offsets[i] = slot_offset(cls, FIELDS[i].name)) < 0)
            return false;
    }
    return true;
}

static bool set_up(FastPath *self, PyTypeObject **types, PyObject *args)
{
    PyObject *tuple, *rules, **classes = self->classes, **constants = self->constants;
    self->table_type = types[TABLE_TYPE];
    self->wild_table_type = types[WILD_TYPE];
    if (!PyArg_ParseTuple(args, "OO!O!O", &self->function, types[PACKER_TYPE],
                          &self->packer, &PyTuple_Type, &tuple, &rules) ||
        !PyArg_ParseTuple(tuple, "OOOOO", &classes[HAND], &classes[MOVE],
                          &classes[RULES], &classes[CARD], &classes[RANK]) ||
        !find_offsets(self) ||
        !require(read_rules(self, rules, &self->defaults), "the rules need a table"))
        return false;
    Py_INCREF(self->defaults.table);
    self->default_rules = rules;
    return (constants[ZERO] = PyLong_FromLong(0)) != NULL &&
           (constants[NAME_LAST] = PyUnicode_InternFromString("last")) != NULL &&
           (constants[NAME_RULES] = PyUnicode_InternFromString("rules")) != NULL &&
           (constants[NAME_WILD] = PyUnicode_InternFromString("wild")) != NULL &&
           (constants[NAME_PARTS] = PyUnicode_InternFromString("_parts")) != NULL;
}

PyObject *fast_path_new(PyObject *module, PyObject *args, vectorcallfunc call)
{
    FastPath *self =
        object_new(module_state(module)->types[FAST_PATH_TYPE], args, NULL);
    if (!self)
        return NULL;
    self->vectorcall = call;
    if (!set_up(self, module_state(module)->types, args))
        Py_CLEAR(self);
    return (PyObject *)self;
}

/* Wild ranks */

static bool is_rank(const FastPath *self, PyObject *object)
{
    return (PyObject *)Py_TYPE(object) == self->classes[RANK];
}

WildTable *find_wild_table(const FastPath *self, PyObject *rules, PyObject *ranks)
{
    /* The int 7 is not a valid rank here, although it is equal to one as a dict key. */
    bool usual = PyTuple_CheckExact(ranks);
    for (Py_ssize_t i = 0; usual && i < PyTuple_GET_SIZE(ranks); i++)
        usual = is_rank(self, PyTuple_GET_ITEM(ranks, i));
    usual |= PyUnicode_CheckExact(ranks) || is_rank(self, ranks);
    PyObject *tables = read_slot(self, rules, RULES_WILD_TABLES);
    if (!usual || !tables || !PyDict_CheckExact(tables))
        return NULL;
    PyObject *table = PyDict_GetItem(tables, ranks); /* Python never removes one */
    return table && Py_IS_TYPE(table, self->wild_table_type)
               ? (WildTable *)Py_NewRef(table)
               : NULL;
}

/* Behaving like a function. The __dict__ lets functools.update_wrapper copy the name,
 * docstring and signature of the wrapped function. */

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
    Py_VISIT(((FastPath *)self)->dict);
    Py_VISIT(((FastPath *)self)->defaults.table);
    return object_traverse(self, visit, arg);
}

static void fast_path_dealloc(PyObject *object)
{
    FastPath *self = (FastPath *)object;
    PyObject_GC_UnTrack(object);
    PyObject_ClearWeakRefs(object);
    Py_XDECREF(self->dict);
    Py_XDECREF(self->defaults.table);
    for (int i = 0; i < CONSTANT_COUNT; i++)
        Py_XDECREF(self->constants[i]);
    object_dealloc(object);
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

PyType_Spec fast_path_spec =
    TYPE_SPEC("FastPath", FastPath, slots,
              Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR |
                  Py_TPFLAGS_DISALLOW_INSTANTIATION);
