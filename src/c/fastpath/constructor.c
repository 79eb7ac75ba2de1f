#include "constructor.h"

/* This is bound to `layout`, a tuple of the class and then the offset of each slot. */
static PyObject *make(PyObject *layout, PyObject *const *args, Py_ssize_t count)
{
    if (!require_arguments("a constructor", count, PyTuple_GET_SIZE(layout) - 1))
        return NULL;
    PyTypeObject *type = (PyTypeObject *)PyTuple_GET_ITEM(layout, 0);
    PyObject *made = type->tp_alloc(type, 0);
    for (Py_ssize_t i = 0; made && i < count; i++) {
        Py_ssize_t offset = PyLong_AsSsize_t(PyTuple_GET_ITEM(layout, i + 1));
        PyObject **slot = slot_at(made, offset);
        Py_XSETREF(*slot, Py_NewRef(args[i]));
    }
    return made;
}

static PyMethodDef constructor = {"make", FAST_METHOD(make), NULL};

static PyObject *offset_of(PyObject *cls, PyObject *name)
{
    const char *text = PyUnicode_AsUTF8(name);
    Py_ssize_t offset = text ? slot_offset(cls, text) : -1;
    return offset < 0 ? NULL : PyLong_FromSsize_t(offset);
}

PyObject *fast_constructor(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *function, *cls, *names;
    if (!PyArg_ParseTuple(args, "OO!O!:fast_constructor", &function, &PyType_Type, &cls,
                          &PyTuple_Type, &names) ||
        !require(has_default_new((PyTypeObject *)cls), "the class has a __new__"))
        return NULL;
    Py_ssize_t count = PyTuple_GET_SIZE(names);
    PyObject *layout = PyTuple_New(count + 1);
    if (layout)
        PyTuple_SET_ITEM(layout, 0, Py_NewRef(cls));
    for (Py_ssize_t i = 0; layout && i < count; i++)
        set_item(&layout, i + 1, offset_of(cls, PyTuple_GET_ITEM(names, i)));
    PyObject *bound = layout ? PyCFunction_New(&constructor, layout) : NULL;
    Py_XDECREF(layout);
    return bound;
}
