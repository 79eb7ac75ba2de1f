#include "objects.h"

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

bool require_memory(bool condition)
{
    if (!condition)
        PyErr_NoMemory();
    return condition;
}

bool require_unused(Flag *in_use, const char *message)
{
    if (try_set_flag(in_use))
        return true;
    PyErr_SetString(PyExc_RuntimeError, message);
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

void *object_new(PyTypeObject *type, PyObject *args, PyObject *kwargs)
{
    if (kwargs && PyDict_Size(kwargs))
        return PyErr_Format(PyExc_TypeError, "%s takes no keywords", type->tp_name);
    Object *object = (Object *)type->tp_alloc(type, 0);
    if (object)
        object->args = Py_NewRef(args);
    return object;
}

int object_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((Object *)self)->args);
    return 0;
}

void object_dealloc(PyObject *self)
{
    PyTypeObject *type = Py_TYPE(self);
    PyObject_GC_UnTrack(self);
    Py_DECREF(((Object *)self)->args);
    type->tp_free(self);
    Py_DECREF(type);
}
