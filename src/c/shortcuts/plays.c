/* Shortcuts for classify and legal_moves. */
#include "shortcut.h"

/* Returns the counts of a tuple of Cards that the deck has, or else 0. */
static Counts counts_of_cards(const Shortcut *self, PyObject *cards, Counts deck)
{
    Counts stock = deck, one;
    CardBits suits = {0, 0};
    uint64_t suit;
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(cards); i++) {
        PyObject *card = PyTuple_GET_ITEM(cards, i);
        if (!read_field(self, card, CARD_COUNTS, &one) ||
            !read_field(self, card, CARD_SUITS, &suit) ||
            !add_card(&suits, suit, deck) || one > stock || !holds(stock, one))
            return 0;
        stock -= one;
    }
    return deck - stock;
}

/* The same as read_cards, for text with suits and for a list or tuple of Cards. */
static bool read_suited_cards(const Shortcut *self, PyObject *cards, Counts deck,
                              Counts *counts)
{
    if (PyList_CheckExact(cards) || PyTuple_CheckExact(cards)) {
        if (Py_SIZE(cards) > MAX_SIZE)
            return true;
        /* A copy, because another thread may change a list. */
        PyObject *steady = PySequence_Tuple(cards);
        if (!steady)
            return false;
        *counts = counts_of_cards(self, steady, deck);
        Py_DECREF(steady);
        return true;
    }
    CardBits bits;
    if (!packer_pack_suited(self->packer, cards, deck, &bits))
        return false;
    *counts = counts_of_copies(bits);
    return true;
}

/* Finds the counts of a hand, of simple text or of Cards, if the deck has them, and 0
 * for anything else. Returns false on an error. */
static inline bool read_cards(const Shortcut *self, PyObject *cards, Counts deck,
                              Counts *counts)
{
    uint64_t decks;
    if (read_field(self, cards, COUNTS, counts)) {
        /* A hand of two decks may have a suit twice, which its counts do not show. */
        bool fits = *counts <= deck && holds(deck, *counts) &&
                    (has_two_copies(deck) ||
                     (read_field(self, cards, DECKS, &decks) && decks == 1));
        *counts = fits ? *counts : 0;
        return true;
    }
    *counts = packer_pack(self->packer, cards, deck);
    return *counts || read_suited_cards(self, cards, deck, counts);
}

/* Takes `rules=`, and `last=` unless `last` is NULL. False for any other keyword. */
static inline bool read_keywords(const Shortcut *self, PyObject *const *values,
                                 PyObject *names, PyObject **last, Rules *rules)
{
    PyObject *given = self->default_rules;
    for (Py_ssize_t i = 0; names && i < PyTuple_GET_SIZE(names); i++) {
        PyObject *name = PyTuple_GET_ITEM(names, i);
        if (name == self->rules_name)
            given = values[i];
        else if (last && name == self->last_name)
            *last = values[i];
        else
            return false;
    }
    return read_rules(self, given, rules);
}

/* Finds the move that some cards are, if they have just one reading and it is allowed.
 * Otherwise `only` is NULL. Returns false on an error. */
static inline bool find_only_reading(const Shortcut *self, PyObject *cards, Rules rules,
                                     const Entry **only)
{
    Counts counts;
    MoveList found;
    list_init(&found);
    bool good = read_cards(self, cards, rules.table->deck, &counts) &&
                table_match(rules.table, counts, &found);
    bool allowed = found.count == 1 && !(found.items[0]->traits & rules.forbidden);
    *only = allowed ? found.items[0] : NULL;
    list_free(&found);
    return good;
}

static PyObject *call_classify(PyObject *callable, PyObject *const *args, size_t flags,
                               PyObject *names)
{
    Shortcut *self = (Shortcut *)callable;
    Rules rules;
    const Entry *only = NULL;
    if (PyVectorcall_NARGS(flags) == 1 &&
        read_keywords(self, args + 1, names, NULL, &rules) &&
        !find_only_reading(self, args[0], rules, &only))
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
    Rules rules = self->usual;
    Counts hand = 0;
    if ((count == 1 || count == 2) &&
        read_keywords(self, args + count, names, count == 1 ? &last : NULL, &rules) &&
        !read_cards(self, args[0], rules.table->deck, &hand))
        return NULL;
    if (hand) {
        int group = LEAD;
        const Entry *only;
        if (last == Py_None || read_move(self, last, rules, &group))
            return table_scan(rules.table, hand, group, rules.forbidden);
        if (!find_only_reading(self, last, rules, &only))
            return NULL;
        if (only)
            return table_scan(rules.table, hand, only->group, rules.forbidden);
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
