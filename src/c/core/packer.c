/* Packing simple text into counts. */
#include "core.h"

#define LONGEST 128

enum { KNOWN = 1, DOUBTFUL_SECOND = 2, DOUBTFUL_FIRST = DOUBTFUL_SECOND << 1 };

/* Returns the counts, or 0 to leave the text to a fuller reader. Never fails. */
Counts packer_pack(const Packer *packer, PyObject *text)
{
    if (!PyUnicode_CheckExact(text) || !PyUnicode_IS_COMPACT_ASCII(text))
        return 0;
    Py_ssize_t length = PyUnicode_GET_LENGTH(text);
    if (length > LONGEST)
        return 0;
    const Py_UCS1 *characters = PyUnicode_1BYTE_DATA(text);
    Counts counts = 0;
    unsigned previous = 0;
    for (Py_ssize_t i = 0; i < length; i++) {
        unsigned flags = packer->flags[characters[i]];
        counts += packer->weights[characters[i]];
        /* The guards stop us before a digit can carry into the next. */
        if (!(flags & KNOWN) || previous >> 1 & flags & DOUBTFUL_SECOND ||
            counts & GUARDS)
            return 0;
        previous = flags;
    }
    return holds(packer->deck, counts) ? counts : 0;
}

static bool flag_characters(Packer *packer, const char *characters, uint8_t flag)
{
    for (; *characters; characters++) {
        if (!require(!(*characters & 128), "characters must be ASCII"))
            return false;
        packer->flags[(int)*characters] |= flag;
    }
    return true;
}

static bool set_weights(Packer *packer, PyObject *weights)
{
    for (int code = 0; code < 128; code++) {
        PyObject *character = PyUnicode_FromOrdinal(code);
        if (!character)
            return false;
        PyObject *weight = PyObject_CallMethod(weights, "get", "N", character);
        bool known = weight && weight != Py_None;
        bool good = known ? convert_counts(weight, &packer->weights[code]) : !!weight;
        Py_XDECREF(weight);
        if (!good)
            return false;
        packer->flags[code] = known ? KNOWN : 0;
    }
    return true;
}

static PyObject *packer_new(PyTypeObject *type, PyObject *args, PyObject *kwargs)
{
    PyObject *weights, *doubtful;
    const char *first, *second;
    Counts deck;
    if (!no_keywords("Packer", kwargs) ||
        !PyArg_ParseTuple(args, "O!O!O&:Packer", &PyDict_Type, &weights, &PyTuple_Type,
                          &doubtful, convert_counts, &deck) ||
        !PyArg_ParseTuple(doubtful, "ss", &first, &second))
        return NULL;
    Packer *packer = (Packer *)type->tp_alloc(type, 0);
    if (!packer)
        return NULL;
    packer->deck = deck;
    if (!set_weights(packer, weights) ||
        !flag_characters(packer, first, DOUBTFUL_FIRST) ||
        !flag_characters(packer, second, DOUBTFUL_SECOND)) {
        Py_DECREF(packer);
        return NULL;
    }
    return (PyObject *)packer;
}

static PyObject *pack_method(PyObject *self, PyObject *text)
{
    return PyLong_FromUnsignedLongLong(packer_pack((Packer *)self, text));
}

static PyMethodDef methods[] = {
    {"pack", pack_method, METH_O,
     "pack($self, text, /)\n--\n\n"
     "Return the counts, or 0 to leave the text to a fuller reader."},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, "Packer(weights, doubtful, deck, /)\n--\n\n"
                "Adds up the weights of a text's characters."},
    {Py_tp_new, packer_new},
    {Py_tp_dealloc, free_instance},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec packer_spec = {
    .name = "doudizhu._native.Packer",
    .basicsize = sizeof(Packer),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
