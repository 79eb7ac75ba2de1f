/* Helpers for the Python C API: checking arguments, slots, and the module's types.
 *
 * A function here that returns false or NULL has set an exception, unless its comment
 * says otherwise. These exceptions only guard memory safety. Every error about a user's
 * input is raised from Python.
 */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "portable.h"

/* Raises ValueError unless the condition is true. */
bool require(bool condition, const char *message);
bool require_tuple(PyObject *object);
bool require_arguments(const char *name, Py_ssize_t count, Py_ssize_t wanted);
/* Raises MemoryError unless the condition is true. */
bool require_memory(bool condition);
/* Sets an object's flag, or raises RuntimeError if another call has set it. */
bool require_unused(Flag *in_use, const char *message);

static inline bool convert_long(PyObject *object, long *value)
{
    *value = PyLong_AsLong(object);
    return *value != -1 || !PyErr_Occurred();
}

/* Reads the low 64 bits of an int. For NULL or any other type, even a subclass of int,
 * it returns false and sets no exception. */
static inline bool read_exact_int(PyObject *object, uint64_t *value)
{
    if (!object || !PyLong_CheckExact(object))
        return false;
    *value = PyLong_AsUnsignedLongLongMask(object);
    return true;
}

/* Stores a new reference in a new tuple or list. If `item` is NULL, because making it
 * failed, this releases the sequence and sets it to NULL. */
static inline void set_item(PyObject **sequence, Py_ssize_t index, PyObject *item)
{
    if (item)
        PySequence_Fast_ITEMS(*sequence)[index] = item;
    else
        Py_CLEAR(*sequence);
}

/* Returns the offset of one of a class's __slots__, or -1 with an exception. */
Py_ssize_t slot_offset(PyObject *cls, const char *name);

static inline PyObject **slot_at(PyObject *object, Py_ssize_t offset)
{
    return (PyObject **)((char *)object + offset);
}

enum {
    PACKER_TYPE,
    TABLE_TYPE,
    WILD_TYPE,
    FAST_PATH_TYPE,
    SOLVER_TYPE,
    BATCH_TYPE,
    TYPE_COUNT
};

typedef struct {
    PyTypeObject *types[TYPE_COUNT];
    int fastest_path; /* an index into VECTOR_PATHS */
} ModuleState;

static inline ModuleState *module_state(PyObject *module)
{
    return PyModule_GetState(module);
}

/* The first member of each of the module's types. It owns the arguments of the
 * constructor, so the other members can borrow from them. */
typedef struct {
    PyObject_HEAD
    PyObject *args;
} Object;

/* Allocates a zeroed instance that owns `args`. No type takes keyword arguments. */
void *object_new(PyTypeObject *type, PyObject *args, PyObject *kwargs);
/* A type that owns more than `args` calls these two at the end of its own versions. */
int object_traverse(PyObject *self, visitproc visit, void *arg);
void object_dealloc(PyObject *self);

/* The PyType_Spec of a type that starts with an Object. `flags` are extra ones. */
#define TYPE_SPEC(name, type, slots, flags)                                            \
    {"doudizhu._native." name, sizeof(type), 0,                                        \
     Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_HAVE_GC | (flags),     \
     slots}
#define FAST_METHOD(function) (PyCFunction)(void (*)(void))(function), METH_FASTCALL
/* A docstring with only a signature. The Python twin has the documentation. */
#define SIGNATURE(text) text "\n--\n\n"
