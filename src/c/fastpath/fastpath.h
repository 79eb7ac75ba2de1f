/* The FastPath type: a C callable that wraps a Python function.
 *
 * Entering a Python function costs about as much as all of `classify`. A fast path
 * answers the most common calls itself, by reading the slots of Python's objects. It
 * passes every unusual or invalid call on to the function, which remains the definition
 * and raises all errors. _play/fastpath.py and _cards/hand.py install the fast paths.
 */
#pragma once

#include "../core/packer.h"
#include "../core/wild_table.h"

/* The Python classes, in the order of the argument `classes`. */
enum { HAND, MOVE, RULES, CARD, RANK, CLASS_COUNT };

enum {
    HAND_COUNTS,
    HAND_SUITS,
    HAND_DECKS,
    MOVE_COUNTS,
    MOVE_GROUP,
    MOVE_TRAITS,
    RULES_FORBIDDEN,
    RULES_TABLE,
    RULES_WILD_TABLES,
    RULES_WILD_RANKS,
    CARD_COUNTS,
    CARD_SUITS,
    FIELD_COUNT
};

/* The class and the slot of each of those fields. */
static const struct {
    int owner;
    const char *name;
} FIELDS[FIELD_COUNT] = {
    {HAND, "_counts"},     {HAND, "_suits"},  {HAND, "_decks"},
    {MOVE, "_counts"},     {MOVE, "_group"},  {MOVE, "_traits"},
    {RULES, "_forbidden"}, {RULES, "_table"}, {RULES, "_wild_tables"},
    {RULES, "wild_ranks"}, {CARD, "_counts"}, {CARD, "_suits"},
};

/* Objects that are compared by address: the int 0, and some interned strings. */
enum { ZERO, NAME_LAST, NAME_RULES, NAME_WILD, NAME_PARTS, CONSTANT_COUNT };

/* All that the C needs from a Rules object. The table is borrowed from that object. */
typedef struct {
    MoveTable *table;
    uint32_t forbidden;
} Rules;

typedef struct {
    Object base;
    vectorcallfunc vectorcall;
    PyObject *dict, *weak_references;
    PyObject *function, *default_rules, *classes[CLASS_COUNT];
    PyTypeObject *table_type, *wild_table_type;
    Rules defaults; /* read from default_rules; this table is owned */
    Packer *packer;
    Py_ssize_t offsets[FIELD_COUNT];
    PyObject *constants[CONSTANT_COUNT]; /* owned */
} FastPath;

/* None of the next six functions sets an exception. If one returns false or NULL, the
 * call is left to the Python function. */

/* Borrows the value of a slot, if the object has exactly the expected class. */
static inline PyObject *read_slot(const FastPath *self, PyObject *object, int field)
{
    if ((PyObject *)Py_TYPE(object) != self->classes[FIELDS[field].owner])
        return NULL;
    return load_pointer((void **)slot_at(object, self->offsets[field]));
}

static inline bool read_field(const FastPath *self, PyObject *object, int field,
                              uint64_t *value)
{
    return read_exact_int(read_slot(self, object, field), value);
}

/* This fails until Python has first used the rules, because they have no table yet. */
static inline bool read_rules(const FastPath *self, PyObject *object, Rules *rules)
{
    if (object == self->default_rules) {
        *rules = self->defaults;
        return true;
    }
    PyObject *table = read_slot(self, object, RULES_TABLE);
    uint64_t forbidden;
    if (!table || !Py_IS_TYPE(table, self->table_type) ||
        !read_field(self, object, RULES_FORBIDDEN, &forbidden))
        return false;
    *rules = (Rules){(MoveTable *)table, (uint32_t)forbidden};
    return true;
}

/* Finds the group of an allowed move, which is LEAD for the pass. */
static inline bool read_move(const FastPath *self, PyObject *move, Rules rules,
                             int *group)
{
    uint64_t number, traits;
    *group = LEAD;
    return read_field(self, move, MOVE_GROUP, &number) &&
           read_field(self, move, MOVE_TRAITS, &traits) &&
           !(traits & rules.forbidden) &&
           find_group(rules.table, (int64_t)number, group);
}

/* Whether a class uses object.__new__, so that tp_alloc makes a valid instance. */
static inline bool has_default_new(const PyTypeObject *type)
{
    return type->tp_new == PyBaseObject_Type.tp_new;
}

static inline bool is_empty_tuple(PyObject *object)
{
    return PyTuple_CheckExact(object) && !PyTuple_GET_SIZE(object);
}

/* Returns a new reference to the table for some rules and wild ranks. If Python has not
 * made that table yet, it returns NULL and sets no exception. */
WildTable *find_wild_table(const FastPath *self, PyObject *rules, PyObject *ranks);

/* Makes a fast path from the arguments (function, packer, classes, default). */
PyObject *fast_path_new(PyObject *module, PyObject *args, vectorcallfunc call);
/* Fills in `offsets` for each class that is set. False means an exception. */
bool find_offsets(FastPath *self);

extern PyType_Spec fast_path_spec;
