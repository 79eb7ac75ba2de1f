/* Answers to the commonest calls of the hottest functions, with no Python frame.
 *
 * A Shortcut stands in for a Python function and hands it every call that is
 * unusual or wrong, so no error about a user's input is raised from C.
 */
#ifndef DOUDIZHU_SHORTCUT_H
#define DOUDIZHU_SHORTCUT_H

#include "../core/wild.h"

enum { HAND, MOVE, RULES, CARD, RANK, CLASS_COUNT };
enum {
    COUNTS,
    SUITS,
    DECKS,
    CARDS,
    GROUP,
    TRAITS,
    FORBIDDEN,
    TABLE,
    WILD_TABLES,
    WILD_RANKS,
    CARD_COUNTS,
    CARD_SUITS,
    FIELD_COUNT
};

static const struct {
    int owner;
    const char *name;
} FIELDS[FIELD_COUNT] = {
    {HAND, "_counts"},     {HAND, "_suits"},  {HAND, "_decks"},
    {MOVE, "_counts"},     {MOVE, "_group"},  {MOVE, "_traits"},
    {RULES, "_forbidden"}, {RULES, "_table"}, {RULES, "_wild_tables"},
    {RULES, "wild_ranks"}, {CARD, "_counts"}, {CARD, "_suits"},
};

/* All that the core needs of some rules. The table is borrowed from them. */
typedef struct {
    MoveTable *table;
    uint32_t forbidden;
} Rules;

typedef struct {
    PyObject_HEAD
    vectorcallfunc vectorcall;
    PyObject *dict, *weak_references;
    PyObject *args; /* keeps alive everything that is borrowed below */
    PyObject *function, *default_rules, *classes[CLASS_COUNT];
    PyTypeObject *table_type, *wild_table_type;
    Rules usual;    /* those of default_rules, with a table that we own */
    PyObject *zero; /* owned. Python has only one 0, so comparing pointers will do. */
    Packer *packer;
    Py_ssize_t offsets[FIELD_COUNT];
    PyObject *last_name, *rules_name, *wild_name, *parts_name; /* owned and interned */
} FastPath;

/* Borrows what a slot holds, if the object has exactly the class that we know. */
static inline PyObject *read_slot(const FastPath *self, PyObject *object, int field)
{
    if ((PyObject *)Py_TYPE(object) != self->classes[FIELDS[field].owner])
        return NULL;
    return load_pointer((void **)((char *)object + self->offsets[field]));
}

static inline bool read_field(const FastPath *self, PyObject *object, int field,
                              uint64_t *value)
{
    PyObject *number = read_slot(self, object, field);
    if (!number || !PyLong_CheckExact(number))
        return false;
    *value = PyLong_AsUnsignedLongLongMask(number);
    return true;
}

/* Rules have no table until Python has first used them. */
static inline bool read_rules(const FastPath *self, PyObject *object, Rules *rules)
{
    if (object == self->default_rules) {
        *rules = self->usual;
        return true;
    }
    PyObject *table = read_slot(self, object, TABLE);
    uint64_t forbidden;
    if (!table || !Py_IS_TYPE(table, self->table_type) ||
        !read_field(self, object, FORBIDDEN, &forbidden))
        return false;
    *rules = (Rules){(MoveTable *)table, (uint32_t)forbidden};
    return true;
}

/* Finds the group of an allowed move, which for the pass is LEAD. */
static inline bool read_move(const FastPath *self, PyObject *move, Rules rules,
                             int *group)
{
    uint64_t number, traits;
    *group = LEAD;
    return read_field(self, move, GROUP, &number) &&
           read_field(self, move, TRAITS, &traits) && !(traits & rules.forbidden) &&
           find_group(rules.table, (int64_t)number, group);
}

/* Whether an instance is whole once it is allocated, as with object.__new__. */
static inline bool has_default_new(const PyTypeObject *type)
{
    return type->tp_new == PyBaseObject_Type.tp_new;
}

static inline bool is_no_ranks(PyObject *ranks)
{
    return PyTuple_CheckExact(ranks) && !PyTuple_GET_SIZE(ranks);
}

/* Returns the table for some wild ranks under some rules, if Python has made it; else
 * NULL, with no exception. */
WildTable *find_wild_table(const FastPath *self, PyObject *rules, PyObject *ranks);

PyObject *fast_path_new(PyObject *module, PyObject *args, vectorcallfunc call);

extern PyType_Spec fast_path_spec;

PyObject *fast_classify(PyObject *module, PyObject *args);
PyObject *fast_legal_moves(PyObject *module, PyObject *args);
PyObject *fast_position_moves(PyObject *module, PyObject *args);
PyObject *fast_position_play(PyObject *module, PyObject *args);
PyObject *fast_subtract(PyObject *module, PyObject *args);
PyObject *fast_constructor(PyObject *module, PyObject *args);

#endif
