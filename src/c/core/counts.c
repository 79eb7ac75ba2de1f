#include "counts.h"

int convert_counts(PyObject *object, void *counts)
{
    /* For large ints, this is faster than PyLong_AsUnsignedLongLong. */
    long long value = PyLong_AsLongLong(object);
    if (value == -1 && PyErr_Occurred())
        return 0;
    *(Counts *)counts = (Counts)value;
    return require(valid_counts((Counts)value), "counts must be 0 to 8 for 15 ranks");
}

bool convert_counts_tuple(PyObject *tuple, Counts *counts, Py_ssize_t length)
{
    bool ok = require_tuple(tuple) && require(PyTuple_GET_SIZE(tuple) == length,
                                              "a tuple has the wrong length");
    for (Py_ssize_t i = 0; ok && i < length; i++)
        ok = convert_counts(PyTuple_GET_ITEM(tuple, i), &counts[i]);
    return ok;
}

PyObject *tuple_of_counts(const Counts *counts, Py_ssize_t length)
{
    PyObject *tuple = PyTuple_New(length);
    for (Py_ssize_t i = 0; tuple && i < length; i++)
        set_item(&tuple, i, PyLong_FromUnsignedLongLong(counts[i]));
    return tuple;
}
