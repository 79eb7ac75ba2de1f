#include "classify.h"

/* Returns the counts of a tuple of Cards, or 0 if the deck does not have them all. */
static Counts counts_of_cards(const FastPath *self, PyObject *cards, Counts deck)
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

/* Like read_cards below, for text with suits and for a list or tuple of Cards. */
static bool read_suited_cards(const FastPath *self, PyObject *cards, Counts deck,
                              Counts *counts)
{
    if (PyList_CheckExact(cards) || PyTuple_CheckExact(cards)) {
        if (Py_SIZE(cards) > MAX_SIZE)
            return true;
        /* Work on a copy, because another thread may change a list. */
        PyObject *copy = PySequence_Tuple(cards);
        if (!copy)
            return false;
        *counts = counts_of_cards(self, copy, deck);
        Py_DECREF(copy);
        return true;
    }
    CardBits bits;
    if (!packer_pack_suited(self->packer, cards, deck, &bits))
        return false;
    *counts = counts_of_copies(bits);
    return true;
}

/* Sets `counts` from a Hand, simple text or some Cards. It is set to 0 for any other
 * input, and if the deck does not have the cards. Returns false on an error. */
static inline bool read_cards(const FastPath *self, PyObject *cards, Counts deck,
                              Counts *counts)
{
    uint64_t decks;
    if (read_field(self, cards, HAND_COUNTS, counts)) {
        /* A Hand from two decks may have one card twice, which counts do not show. */
        bool fits = *counts <= deck && holds(deck, *counts) &&
                    (has_two_copies(deck) ||
                     (read_field(self, cards, HAND_DECKS, &decks) && decks == 1));
        *counts = fits ? *counts : 0;
        return true;
    }
    *counts = packer_pack(self->packer, cards, deck);
    return *counts || read_suited_cards(self, cards, deck, counts);
}

typedef struct {
    PyObject *last, *rules, *wild; /* `wild` is NULL if no rank is wild */
} Keywords;

/* Reads the keywords `rules`, `wild` and, if `takes_last`, `last`. Returns false for
 * any other keyword, or if the rules need wild ranks and `wild` is missing. */
static inline bool read_keywords(const FastPath *self, PyObject *const *values,
                                 PyObject *names, bool takes_last, Keywords *given)
{
    *given = (Keywords){Py_None, self->default_rules, NULL};
    bool has_wild = false;
    for (Py_ssize_t i = 0; names && i < PyTuple_GET_SIZE(names); i++) {
        PyObject *name = PyTuple_GET_ITEM(names, i);
        if (name == self->constants[NAME_RULES]) {
            given->rules = values[i];
        } else if (takes_last && name == self->constants[NAME_LAST]) {
            given->last = values[i];
        } else if (name == self->constants[NAME_WILD]) {
            given->wild = is_empty_tuple(values[i]) ? NULL : values[i];
            has_wild = true;
        } else {
            return false;
        }
    }
    return !names || has_wild ||
           read_slot(self, given->rules, RULES_WILD_RANKS) == self->constants[ZERO];
}

/* If the cards have exactly one reading, and the rules allow it, sets `only` to that
 * move. Otherwise sets it to NULL. Returns false on an error. */
static inline bool find_only_reading(const FastPath *self, PyObject *cards, Rules rules,
                                     const Entry **only)
{
    Counts counts;
    PlayList found;
    plays_init(&found);
    bool good = read_cards(self, cards, rules.table->deck, &counts) &&
                table_match(rules.table, counts, &found);
    bool allowed =
        found.count == 1 && !(found.items[0].entry->traits & rules.forbidden);
    *only = allowed ? found.items[0].entry : NULL;
    plays_free(&found);
    return good;
}

static PyObject *call_classify(PyObject *callable, PyObject *const *args, size_t flags,
                               PyObject *names)
{
    FastPath *self = (FastPath *)callable;
    Keywords given;
    Rules rules;
    const Entry *only = NULL;
    if (PyVectorcall_NARGS(flags) == 1 &&
        read_keywords(self, args + 1, names, false, &given) && !given.wild &&
        read_rules(self, given.rules, &rules) &&
        !find_only_reading(self, args[0], rules, &only))
        return NULL;
    return only ? Py_NewRef(only->move)
                : PyObject_Vectorcall(self->function, args, flags, names);
}

/* Handles legal_moves with wild ranks, if `last` is None or a Move. NULL without an
 * exception means that the Python function must handle the call. */
NOT_INLINED static PyObject *wild_legal_moves(const FastPath *self, Counts hand,
                                              const Keywords *given, uint32_t forbidden)
{
    WildTable *wild = find_wild_table(self, given->rules, given->wild);
    if (!wild)
        return NULL;
    Counts cards;
    int group = LEAD;
    PyObject *last = given->last, *moves = NULL;
    uint64_t max_ranks; /* 0 if the rules accept either one or two */
    if (read_field(self, given->rules, RULES_WILD_RANKS, &max_ranks) &&
        (max_ranks != 1 || wild->ranks[0] == wild->ranks[1]) &&
        wild_takes(wild, hand) &&
        (last == Py_None || last == wild->table->pass_move ||
         wild_read_move(wild, last, forbidden, &cards, &group) > 0))
        moves = wild_scan(wild, hand, group, forbidden);
    Py_DECREF(wild);
    return moves;
}

static PyObject *call_legal_moves(PyObject *callable, PyObject *const *args,
                                  size_t flags, PyObject *names)
{
    FastPath *self = (FastPath *)callable;
    Py_ssize_t count = PyVectorcall_NARGS(flags);
    Keywords given;
    Rules rules;
    Counts hand;
    if ((count != 1 && count != 2) ||
        !read_keywords(self, args + count, names, count == 1, &given) ||
        !read_rules(self, given.rules, &rules))
        return PyObject_Vectorcall(self->function, args, flags, names);
    if (!read_cards(self, args[0], rules.table->deck, &hand))
        return NULL;
    PyObject *last = given.last = count == 2 ? args[1] : given.last;
    if (hand && given.wild) {
        PyObject *moves = wild_legal_moves(self, hand, &given, rules.forbidden);
        if (moves || PyErr_Occurred())
            return moves;
    } else if (hand) {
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

PyObject *fast_classify(PyObject *module, PyObject *args)
{
    return fast_path_new(module, args, call_classify);
}

PyObject *fast_legal_moves(PyObject *module, PyObject *args)
{
    return fast_path_new(module, args, call_legal_moves);
}
