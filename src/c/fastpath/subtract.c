#include "subtract.h"

/* This repeats choose_suits of _packed/suits.py, and a test compares the two. */
static uint64_t suits_left(Counts counts, uint64_t suits, Counts cards)
{
    for (cards = excess(cards, counts - counts_of_bits(suits)); cards;
         cards -= present(cards))
        suits &= suits - present(cards);
    return suits;
}

static bool put(const FastPath *self, PyObject *hand, int field, uint64_t value)
{
    PyObject **slot = slot_at(hand, self->offsets[field]);
    Py_XSETREF(*slot, PyLong_FromUnsignedLongLong(value));
    return *slot != NULL;
}

/* Hand is defined before Move, so the class of moves is not known here. A Move is
 * recognised as the other class that has Hand's base, which has the slot `_counts`. */
static bool read_move_cards(const FastPath *self, PyObject *move, uint64_t *cards)
{
    const PyTypeObject *hand_type = (PyTypeObject *)self->classes[HAND];
    if (Py_TYPE(move) == hand_type || Py_TYPE(move)->tp_base != hand_type->tp_base)
        return false;
    void **slot = (void **)slot_at(move, self->offsets[MOVE_COUNTS]);
    return read_exact_int(load_pointer(slot), cards);
}

static PyObject *call_subtract(PyObject *callable, PyObject *const *args, size_t flags,
                               PyObject *keywords)
{
    const FastPath *self = (FastPath *)callable;
    uint64_t counts, suits, decks, cards;
    if (keywords || PyVectorcall_NARGS(flags) != 2 ||
        !read_field(self, args[0], HAND_DECKS, &decks) || decks != 1 ||
        !read_field(self, args[0], HAND_COUNTS, &counts) ||
        !read_field(self, args[0], HAND_SUITS, &suits) ||
        !read_move_cards(self, args[1], &cards) || !valid_counts(cards) ||
        !holds(counts, cards) || !has_default_new(Py_TYPE(args[0])))
        return PyObject_Vectorcall(self->function, args, flags, keywords);
    PyObject *hand = Py_TYPE(args[0])->tp_alloc(Py_TYPE(args[0]), 0);
    if (hand && !(put(self, hand, HAND_COUNTS, counts - cards) &&
                  put(self, hand, HAND_SUITS, suits_left(counts, suits, cards)) &&
                  put(self, hand, HAND_DECKS, 1)))
        Py_CLEAR(hand);
    return hand;
}

PyObject *fast_subtract(PyObject *module, PyObject *args)
{
    PyObject *function;
    PyTypeObject *hand;
    if (!PyArg_ParseTuple(args, "OO!:fast_subtract", &function, &PyType_Type, &hand) ||
        !require(hand->tp_base, "the class needs a base"))
        return NULL;
    FastPath *self =
        object_new(module_state(module)->types[FAST_PATH_TYPE], args, NULL);
    if (!self)
        return NULL;
    self->vectorcall = call_subtract;
    self->function = function;
    self->classes[HAND] = (PyObject *)hand;
    if (!find_offsets(self) || (self->offsets[MOVE_COUNTS] = slot_offset(
                                    (PyObject *)hand->tp_base, "_counts")) < 0)
        Py_CLEAR(self);
    return (PyObject *)self;
}
