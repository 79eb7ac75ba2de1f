#include "packer.h"

#define MAX_LENGTH 128
#define MAX_SUITED_LENGTH 320

/* The packer gives up if an AMBIGUOUS_FIRST character precedes an AMBIGUOUS_SECOND. */
enum { KNOWN = 1, AMBIGUOUS_SECOND = 2, AMBIGUOUS_FIRST = AMBIGUOUS_SECOND << 1 };

Counts packer_pack(const Packer *packer, PyObject *text, Counts deck)
{
    if (!PyUnicode_CheckExact(text) || !PyUnicode_IS_COMPACT_ASCII(text))
        return 0;
    Py_ssize_t length = PyUnicode_GET_LENGTH(text);
    if (length > MAX_LENGTH)
        return 0;
    const Py_UCS1 *characters = PyUnicode_1BYTE_DATA(text);
    Counts counts = 0;
    unsigned previous = 0;
    for (Py_ssize_t i = 0; i < length; i++) {
        unsigned flags = packer->flags[characters[i]];
        counts += packer->weights[characters[i]];
        /* Stopping at eight keeps a digit from carrying into the next. */
        if (!(flags & KNOWN) || previous >> 1 & flags & AMBIGUOUS_SECOND ||
            counts & EIGHTS)
            return 0;
        previous = flags;
    }
    return holds(deck, counts) ? counts : 0;
}

/* Returns the cards that the words name, or none if `form` or the deck lacks one. The
 * look-ups cannot raise, because every key is exactly a str and every value an int. */
static CardBits bits_of_words(PyObject *form, PyObject *words, Counts deck)
{
    CardBits cards = {0, 0}, none = {0, 0};
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(words); i++) {
        PyObject *number = PyDict_GetItem(form, PyList_GET_ITEM(words, i));
        uint64_t bit = number ? PyLong_AsUnsignedLongLongMask(number) : 0;
        if (!bit || !add_card(&cards, bit, deck))
            return none;
    }
    return holds(deck, counts_of_copies(cards)) ? cards : none;
}

bool packer_pack_suited(const Packer *packer, PyObject *text, Counts deck,
                        CardBits *cards)
{
    *cards = (CardBits){0, 0};
    if (!PyUnicode_CheckExact(text) || PyUnicode_GetLength(text) > MAX_SUITED_LENGTH)
        return true;
    PyObject *words = PyUnicode_Split(text, NULL, -1);
    if (!words)
        return false;
    for (Py_ssize_t i = 0; !cards->first && i < PyTuple_GET_SIZE(packer->forms); i++)
        *cards = bits_of_words(PyTuple_GET_ITEM(packer->forms, i), words, deck);
    Py_DECREF(words);
    return true;
}

/* The copy is private, so Python cannot change it after these checks. */
static PyObject *copy_of_form(PyObject *form)
{
    PyObject *copy = require(PyDict_CheckExact(form), "a form must be a dict")
                         ? PyDict_Copy(form)
                         : NULL;
    PyObject *word, *bit;
    for (Py_ssize_t position = 0; copy && PyDict_Next(copy, &position, &word, &bit);)
        if (!require(PyUnicode_CheckExact(word) && PyLong_CheckExact(bit),
                     "a form must map strs to ints"))
            Py_CLEAR(copy);
    return copy;
}

static bool set_forms(Packer *packer, PyObject *forms)
{
    packer->forms = PyTuple_New(PyTuple_GET_SIZE(forms));
    for (Py_ssize_t i = 0; packer->forms && i < PyTuple_GET_SIZE(forms); i++)
        set_item(&packer->forms, i, copy_of_form(PyTuple_GET_ITEM(forms, i)));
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
        PyObject *weight = PyObject_CallMethod(weights, "get", "C", code);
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
    PyObject *weights, *ambiguous, *forms;
    const char *first, *second;
    Packer *packer = object_new(type, args, kwargs);
    if (packer &&
        !(PyArg_ParseTuple(args, "O!O!O!:Packer", &PyDict_Type, &weights, &PyTuple_Type,
                           &ambiguous, &PyTuple_Type, &forms) &&
          PyArg_ParseTuple(ambiguous, "ss", &first, &second) &&
          set_weights(packer, weights) && set_forms(packer, forms) &&
          flag_characters(packer, first, AMBIGUOUS_FIRST) &&
          flag_characters(packer, second, AMBIGUOUS_SECOND)))
        Py_CLEAR(packer);
    return (PyObject *)packer;
}

static PyObject *pack_method(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    Counts deck;
    if (!require_arguments("pack", count, 2) || !convert_counts(args[1], &deck))
        return NULL;
    return PyLong_FromUnsignedLongLong(packer_pack((Packer *)self, args[0], deck));
}

static PyObject *pack_suited_method(PyObject *self, PyObject *const *args,
                                    Py_ssize_t count)
{
    Counts deck;
    CardBits cards;
    if (!require_arguments("pack_suited", count, 2) ||
        !convert_counts(args[1], &deck) ||
        !packer_pack_suited((Packer *)self, args[0], deck, &cards))
        return NULL;
    if (!cards.second)
        return PyLong_FromUnsignedLongLong(cards.first);
    char digits[33]; /* old Pythons can only make a 128-bit int from text */
    PyOS_snprintf(digits, sizeof digits, "%llx%016llx",
                  (unsigned long long)cards.second, (unsigned long long)cards.first);
    return PyLong_FromString(digits, NULL, 16);
}

static void packer_dealloc(PyObject *self)
{
    PyObject_GC_UnTrack(self);
    Py_XDECREF(((Packer *)self)->forms);
    object_dealloc(self);
}

static PyMethodDef methods[] = {
    {"pack_suited", FAST_METHOD(pack_suited_method),
     SIGNATURE("pack_suited($self, text, deck, /)")},
    {"pack", FAST_METHOD(pack_method), SIGNATURE("pack($self, text, deck, /)")},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, SIGNATURE("Packer(weights, ambiguous, forms, /)")},
    {Py_tp_new, packer_new},
    {Py_tp_traverse, object_traverse},
    {Py_tp_dealloc, packer_dealloc},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec packer_spec = TYPE_SPEC("Packer", Packer, slots, 0);
