/* A shortcut for taking a move out of a hand of one deck. */
#include "shortcut.h"

/* This repeats choose_suits of _cards/packing.py, and a test holds the two together. */
static uint64_t suits_left(Counts counts, uint64_t suits, Counts cards)
{
    for (cards = excess(cards, counts - counts_of_bits(suits)); cards;
         cards -= present(cards))
        suits &= suits - present(cards);
    return suits;
}

static bool put(const Shortcut *self, PyObject *hand, int field, uint64_t value)
{
    PyObject **slot = (PyObject **)((char *)hand + self->offsets[field]);
    Py_XSETREF(*slot, PyLong_FromUnsignedLongLong(value));
    return *slot != NULL;
}

static PyObject *call_subtract(PyObject *callable, PyObject *const *args, size_t flags,
                               PyObject *keywords)
{
    const Shortcut *self = (Shortcut *)callable;
    uint64_t counts, suits, decks, cards;
    if (keywords || PyVectorcall_NARGS(flags) != 2 ||
        !read_field(self, args[0], DECKS, &decks) || decks != 1 ||
        !read_field(self, args[0], COUNTS, &counts) ||
        !read_field(self, args[0], SUITS, &suits) ||
        !read_field(self, args[1], CARDS, &cards) || !valid_counts(cards) ||
        !holds(counts, cards) || !needs_no_setting_up(Py_TYPE(args[0])))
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
    return new_shortcut(module, args, call_subtract);
}
