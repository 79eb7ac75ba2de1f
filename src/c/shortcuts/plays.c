/* Shortcuts for classify and legal_moves. */
#include "shortcut.h"

/* Returns the counts of a tuple of different Cards, or else 0. */
static Counts counts_of_cards(const Shortcut *self, PyObject *cards)
{
    Counts counts = 0, one;
    uint64_t suits = 0, suit;
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(cards); i++) {
        PyObject *card = PyTuple_GET_ITEM(cards, i);
        if (!read_field(self, card, CARD_COUNTS, &one) ||
            !read_field(self, card, CARD_SUITS, &suit) || suits & suit ||
            !valid_counts(counts += one))
            return 0;
        suits |= suit;
    }
    return counts;
}

/* The same as read_cards, for text with suits and for a list or tuple of Cards. */
static bool read_suited_cards(const Shortcut *self, PyObject *cards, Counts *counts)
{
    if (PyList_CheckExact(cards) || PyTuple_CheckExact(cards)) {
        if (Py_SIZE(cards) > MAX_SIZE)
            return true;
        /* A copy, because another thread may change a list. */
        PyObject *steady = PySequence_Tuple(cards);
        if (!steady)
            return false;
        *counts = counts_of_cards(self, steady);
        Py_DECREF(steady);
    } else {
        uint64_t bits;
        if (!packer_pack_suited(self->packer, cards, &bits))
            return false;
        *counts = counts_of_bits(bits);
    }
    if (!valid_counts(*counts) || !holds(self->packer->deck, *counts))
        *counts = 0;
    return true;
}

/* Finds the counts of a hand, of simple text or of Cards, and 0 for anything else.
 * Returns false on an error. */
static inline bool read_cards(const Shortcut *self, PyObject *cards, Counts *counts)
{
    if (read_field(self, cards, COUNTS, counts)) {
        *counts = valid_counts(*counts) ? *counts : 0;
        return true;
    }
    *counts = packer_pack(self->packer, cards);
    return *counts || read_suited_cards(self, cards, counts);
}

/* Takes `rules=`, and `last=` unless `last` is NULL. False for any other keyword. */
static inline bool read_keywords(const Shortcut *self, PyObject *const *values,
                                 PyObject *names, PyObject **last, uint64_t *forbidden)
{
    PyObject *rules = self->default_rules;
    for (Py_ssize_t i = 0; names && i < PyTuple_GET_SIZE(names); i++) {
        PyObject *name = PyTuple_GET_ITEM(names, i);
        if (name == self->rules_name)
            rules = values[i];
        else if (last && name == self->last_name)
            *last = values[i];
        else
            return false;
    }
    return read_field(self, rules, FORBIDDEN, forbidden);
}

/* Finds the move that some cards are, if they have just one reading and it is allowed.
 * Otherwise `only` is NULL. Returns false on an error. */
static inline bool find_only_reading(const Shortcut *self, PyObject *cards,
                                     uint64_t forbidden, const Entry **only)
{
    Counts counts;
    MoveList found;
    list_init(&found);
    bool good =
        read_cards(self, cards, &counts) && table_match(self->table, counts, &found);
    *only = found.count == 1 && !(found.items[0]->traits & forbidden) ? found.items[0]
                                                                      : NULL;
    list_free(&found);
    return good;
}

static PyObject *call_classify(PyObject *callable, PyObject *const *args, size_t flags,
                               PyObject *names)
{
    Shortcut *self = (Shortcut *)callable;
    uint64_t forbidden;
    const Entry *only = NULL;
    if (PyVectorcall_NARGS(flags) == 1 &&
        read_keywords(self, args + 1, names, NULL, &forbidden) &&
        !find_only_reading(self, args[0], forbidden, &only))
        return NULL;
    return only ? Py_NewRef(only->move)
                : PyObject_Vectorcall(self->function, args, flags, names);
}

static PyObject *call_legal_moves(PyObject *callable, PyObject *const *args,
                                  size_t flags, PyObject *names)
{
    Shortcut *self = (Shortcut *)callable;
    Py_ssize_t count = PyVectorcall_NARGS(flags);
    PyObject *last = count == 2 ? args[1] : Py_None;
    Counts hand = 0;
    if ((count == 1 || count == 2) && !read_cards(self, args[0], &hand))
        return NULL;
    uint64_t forbidden;
    if (hand && read_keywords(self, args + count, names, count == 1 ? &last : NULL,
                              &forbidden)) {
        int group = LEAD;
        const Entry *only;
        if (last == Py_None || read_move(self, last, forbidden, &group))
            return table_scan(self->table, hand, group, (uint32_t)forbidden);
        if (!find_only_reading(self, last, forbidden, &only))
            return NULL;
        if (only)
            return table_scan(self->table, hand, only->group, (uint32_t)forbidden);
    }
    return PyObject_Vectorcall(self->function, args, flags, names);
}

PyObject *quick_classify(PyObject *module, PyObject *args)
{
    return new_shortcut(module, args, call_classify);
}

PyObject *quick_legal_moves(PyObject *module, PyObject *args)
{
    return new_shortcut(module, args, call_legal_moves);
}
