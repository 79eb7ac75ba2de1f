/* A shortcut for taking a move out of a hand of one deck. */
#include "fastpath.h"

/* This repeats choose_suits of _cards/packing.py, and a test holds the two together. */
static uint64_t suits_left(Counts counts, uint64_t suits, Counts cards)
{
    for (cards = excess(cards, counts - counts_of_bits(suits)); cards;
         cards -= present(cards))
        suits &= suits - present(cards);
    return suits;
}

static bool put(const FastPath *self, PyObject *hand, int field, uint64_t value)
{
    PyObject **slot = (PyObject **)((char *)hand + self->offsets[field]);
    Py_XSETREF(*slot, PyLong_FromUnsignedLongLong(value));
    return *slot != NULL;
}

/* A Move is an instance of the other class that has the same base as Hand. */
static bool read_move_cards(const FastPath *self, PyObject *move, uint64_t *cards)
{
    const PyTypeObject *hand_type = (PyTypeObject *)self->classes[HAND];
    if (Py_TYPE(move) == hand_type || Py_TYPE(move)->tp_base != hand_type->tp_base)
        return false;
    PyObject *number = load_pointer((void **)((char *)move + self->offsets[COUNTS]));
    if (!number || !PyLong_CheckExact(number))
        return false;
    *cards = PyLong_AsUnsignedLongLongMask(number);
    return true;
}

static PyObject *call_subtract(PyObject *callable, PyObject *const *args, size_t flags,
                               PyObject *keywords)
{
    const FastPath *self = (FastPath *)callable;
    uint64_t counts, suits, decks, cards;
    if (keywords || PyVectorcall_NARGS(flags) != 2 ||
        !read_field(self, args[0], DECKS, &decks) || decks != 1 ||
        !read_field(self, args[0], COUNTS, &counts) ||
        !read_field(self, args[0], SUITS, &suits) ||
        !read_move_cards(self, args[1], &cards) || !valid_counts(cards) ||
        !holds(counts, cards) || !has_default_new(Py_TYPE(args[0])))
        return PyObject_Vectorcall(self->function, args, flags, keywords);
    PyObject *hand = Py_TYPE(args[0])->tp_alloc(Py_TYPE(args[0]), 0);
    if (hand && !(put(self, hand, COUNTS, counts - cards) &&
                  put(self, hand, SUITS, suits_left(counts, suits, cards)) &&
                  put(self, hand, DECKS, 1)))
        Py_CLEAR(hand);
    return hand;
}

PyObject *fast_subtract(PyObject *module, PyObject *args)
{
    PyObject *function, *hand_type;
    if (!PyArg_ParseTuple(args, "OO!", &function, &PyType_Type, &hand_type))
        return NULL;
    PyObject *base = (PyObject *)((PyTypeObject *)hand_type)->tp_base;
    Py_ssize_t counts, suits, decks;
    if (!require(base != NULL, "the class needs a base") ||
        (counts = slot_offset(base, "_counts")) < 0 ||
        (suits = slot_offset(hand_type, "_suits")) < 0 ||
        (decks = slot_offset(hand_type, "_decks")) < 0)
        return NULL;
    const ModuleState *state = PyModule_GetState(module);
    FastPath *self = (FastPath *)PyType_GenericAlloc(state->fast_path_type, 0);
    if (!self)
        return NULL;
    self->vectorcall = call_subtract;
    self->args = Py_NewRef(args);
    self->function = function;
    self->classes[HAND] = hand_type;
    self->offsets[COUNTS] = counts;
    self->offsets[SUITS] = suits;
    self->offsets[DECKS] = decks;
    return (PyObject *)self;
}
