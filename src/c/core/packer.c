/* Packing simple text into counts. */
#include "core.h"

#define LONGEST 128
#define LONGEST_SUITED 320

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

/* Returns the bits of the words, or 0 if `form` lacks one or a card is there twice.
 * Never fails: all keys are exactly strs, and all values ints. */
static uint64_t bits_of_words(PyObject *form, PyObject *words)
{
    uint64_t bits = 0;
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(words); i++) {
        PyObject *number = PyDict_GetItem(form, PyList_GET_ITEM(words, i));
        uint64_t bit = number ? PyLong_AsUnsignedLongLongMask(number) : 0;
        if (!bit || bits & bit)
            return 0;
        bits |= bit;
    }
    return bits;
}

/* Finds a bit for each card, or 0 to leave the text to a fuller reader. Returns false
 * on an error. */
bool packer_pack_suited(const Packer *packer, PyObject *text, uint64_t *bits)
{
    *bits = 0;
    if (!PyUnicode_CheckExact(text) || PyUnicode_GetLength(text) > LONGEST_SUITED)
        return true;
    PyObject *words = PyUnicode_Split(text, NULL, -1);
    if (!words)
        return false;
    for (Py_ssize_t i = 0; !*bits && i < PyTuple_GET_SIZE(packer->forms); i++)
        *bits = bits_of_words(PyTuple_GET_ITEM(packer->forms, i), words);
    Py_DECREF(words);
    return true;
}

static PyObject *copy_of_form(PyObject *form)
{
    PyObject *copy = require(PyDict_CheckExact(form), "a form must be a dict")
                         ? PyDict_Copy(form)
                         : NULL;
    PyObject *word, *bit;
    for (Py_ssize_t place = 0; copy && PyDict_Next(copy, &place, &word, &bit);)
        if (!require(PyUnicode_CheckExact(word) && PyLong_CheckExact(bit),
                     "a form must map strs to ints"))
            Py_CLEAR(copy);
    return copy;
}

static bool set_forms(Packer *packer, PyObject *forms)
{
    packer->forms = PyTuple_New(PyTuple_GET_SIZE(forms));
    for (Py_ssize_t i = 0; packer->forms && i < PyTuple_GET_SIZE(forms); i++) {
        PyObject *copy = copy_of_form(PyTuple_GET_ITEM(forms, i));
        if (!copy)
            return false;
        PyTuple_SET_ITEM(packer->forms, i, copy);
    }
    return packer->forms != NULL;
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
    PyObject *weights, *doubtful, *forms;
    const char *first, *second;
    Counts deck;
    if (!no_keywords("Packer", kwargs) ||
        !PyArg_ParseTuple(args, "O!O!O&O!:Packer", &PyDict_Type, &weights,
                          &PyTuple_Type, &doubtful, convert_counts, &deck,
                          &PyTuple_Type, &forms) ||
        !PyArg_ParseTuple(doubtful, "ss", &first, &second))
        return NULL;
    Packer *packer = (Packer *)type->tp_alloc(type, 0);
    if (!packer)
        return NULL;
    packer->deck = deck;
    if (!set_weights(packer, weights) || !set_forms(packer, forms) ||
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

static PyObject *pack_suited_method(PyObject *self, PyObject *text)
{
    uint64_t bits;
    if (!packer_pack_suited((Packer *)self, text, &bits))
        return NULL;
    return PyLong_FromUnsignedLongLong(bits);
}

static void packer_dealloc(PyObject *self)
{
    Py_XDECREF(((Packer *)self)->forms);
    free_instance(self);
}

static PyMethodDef methods[] = {
    {"pack_suited", pack_suited_method, METH_O,
     "pack_suited($self, text, /)\n--\n\n"
     "Return a bit for each card, or 0 to leave the text to a fuller reader."},
    {"pack", pack_method, METH_O,
     "pack($self, text, /)\n--\n\n"
     "Return the counts, or 0 to leave the text to a fuller reader."},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, "Packer(weights, doubtful, deck, forms, /)\n--\n\n"
                "Adds up the weights of a text's characters."},
    {Py_tp_new, packer_new},
    {Py_tp_dealloc, packer_dealloc},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec packer_spec = {
    .name = "doudizhu._native.Packer",
    .basicsize = sizeof(Packer),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
