/* Answers to the commonest calls of the hottest functions, with no Python frame.
 *
 * A Shortcut stands in for a Python function and hands it every call that is
 * unusual or wrong, so no error about a user's input is raised from C.
 */
#ifndef DOUDIZHU_SHORTCUT_H
#define DOUDIZHU_SHORTCUT_H

#include "../core/core.h"

enum { HAND, MOVE, RULES, CARD, CLASS_COUNT };
enum { COUNTS, CARDS, GROUP, TRAITS, FORBIDDEN, CARD_COUNTS, CARD_SUITS, FIELD_COUNT };

static const struct {
    int owner;
    const char *name;
} FIELDS[FIELD_COUNT] = {{HAND, "_counts"}, {MOVE, "_counts"},     {MOVE, "_group"},
                         {MOVE, "_traits"}, {RULES, "_forbidden"}, {CARD, "_counts"},
                         {CARD, "_suits"}};

typedef struct {
    PyObject_HEAD
    vectorcallfunc vectorcall;
    PyObject *dict, *weak_references;
    PyObject *args; /* keeps alive everything that is borrowed below */
    PyObject *function, *default_rules, *classes[CLASS_COUNT];
    Table *table;
    Packer *packer;
    Py_ssize_t offsets[FIELD_COUNT];
    PyObject *last_name, *rules_name, *parts_name; /* owned and interned */
} Shortcut;

/* Reads an int from a slot, if the object has exactly the class that we know. */
static inline bool read_field(const Shortcut *self, PyObject *object, int field,
                              uint64_t *value)
{
    if ((PyObject *)Py_TYPE(object) != self->classes[FIELDS[field].owner])
        return false;
    PyObject *number = *(PyObject **)((char *)object + self->offsets[field]);
    if (!number || !PyLong_CheckExact(number))
        return false;
    *value = PyLong_AsUnsignedLongLongMask(number);
    return true;
}

/* Finds the group of an allowed move, which for the pass is LEAD. */
static inline bool read_move(const Shortcut *self, PyObject *move, uint64_t forbidden,
                             int *group)
{
    uint64_t number, traits;
    *group = LEAD;
    if (!read_field(self, move, GROUP, &number) ||
        !read_field(self, move, TRAITS, &traits) || traits & forbidden)
        return false;
    if (number >= (uint64_t)self->table->group_count)
        return number == (uint64_t)LEAD;
    *group = (int)number;
    return true;
}

PyObject *new_shortcut(PyObject *module, PyObject *args, vectorcallfunc call);

extern PyType_Spec shortcut_spec;

PyObject *quick_classify(PyObject *module, PyObject *args);
PyObject *quick_legal_moves(PyObject *module, PyObject *args);
PyObject *quick_position_moves(PyObject *module, PyObject *args);
PyObject *quick_position_play(PyObject *module, PyObject *args);

#endif
