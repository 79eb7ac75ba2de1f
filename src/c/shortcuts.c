/* Answers to the commonest calls of the hottest functions, with no Python frame.
 *
 * A Shortcut stands in for a Python function and hands it every call that is
 * unusual or wrong, so no error about a user's input is raised from here. It has
 * a __dict__, which lets it take on the function's name, docstring and signature.
 */
#include "core.h"

#include <structmember.h>

enum { HAND, MOVE, RULES, CLASS_COUNT };
enum { COUNTS, CARDS, GROUP, TRAITS, FORBIDDEN, FIELD_COUNT };

static const struct {
    int owner;
    const char *name;
} FIELDS[FIELD_COUNT] = {{HAND, "_counts"},
                         {MOVE, "_counts"},
                         {MOVE, "_group"},
                         {MOVE, "_traits"},
                         {RULES, "_forbidden"}};

typedef struct {
    PyObject_HEAD
    vectorcallfunc vectorcall;
    PyObject *dict, *weak_references;
    PyObject *args; /* keeps alive everything that is borrowed below */
    PyObject *function, *default_rules, *classes[CLASS_COUNT];
    Table *table;
    Packer *packer;
    Py_ssize_t offsets[FIELD_COUNT];
    PyObject *last_name, *rules_name, *state_name; /* owned and interned */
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

/* Returns the counts of a hand or of simple text, or 0 for anything else. */
static inline Counts read_cards(const Shortcut *self, PyObject *cards)
{
    Counts counts;
    if (read_field(self, cards, COUNTS, &counts))
        return valid_counts(counts) ? counts : 0;
    return packer_pack(self->packer, cards);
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
    MoveList found;
    list_init(&found);
    bool good = table_match(self->table, read_cards(self, cards), &found);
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

static PyObject *call_legal_moves(PyObject *callable, PyObject *const *args,
                                  size_t flags, PyObject *names)
{
    Shortcut *self = (Shortcut *)callable;
    Py_ssize_t count = PyVectorcall_NARGS(flags);
    PyObject *last = count == 2 ? args[1] : Py_None;
    Counts hand = count == 1 || count == 2 ? read_cards(self, args[0]) : 0;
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

/* A position's methods. It keeps a tuple of these parts in `_state`. */

enum { PART_HANDS, PART_TURN, PART_LAST, PART_PASSES, PART_RULES, PART_COUNT };

static inline uint64_t read_int(PyObject *tuple, int index)
{
    PyObject *number = PyTuple_GET_ITEM(tuple, index);
    return PyLong_CheckExact(number) ? PyLong_AsUnsignedLongLongMask(number)
                                     : UINT64_MAX;
}

static bool read_parts(const Shortcut *self, PyObject *parts, State *state,
                       uint64_t *forbidden)
{
    if (!PyTuple_CheckExact(parts) || PyTuple_GET_SIZE(parts) != PART_COUNT)
        return false;
    PyObject *hands = PyTuple_GET_ITEM(parts, PART_HANDS);
    if (!PyTuple_CheckExact(hands) || PyTuple_GET_SIZE(hands) > MAX_HANDS)
        return false;
    *state = (State){.hand_count = (int)PyTuple_GET_SIZE(hands),
                     .turn = (uint8_t)read_int(parts, PART_TURN),
                     .passes = (uint8_t)read_int(parts, PART_PASSES)};
    for (int i = 0; i < state->hand_count; i++)
        state->hands[i] = read_int(hands, i);
    return read_field(self, PyTuple_GET_ITEM(parts, PART_RULES), FORBIDDEN,
                      forbidden) &&
           read_move(self, PyTuple_GET_ITEM(parts, PART_LAST), *forbidden,
                     &state->last) &&
           state_is_live(state, self->table);
}

/* Returns the parts of a game that goes on; else NULL, with no exception. */
static PyObject *read_position(const Shortcut *self, PyObject *position, State *state,
                               uint64_t *forbidden)
{
    /* We will make more of this type, so it must need no setting up. */
    if (Py_TYPE(position)->tp_new != PyBaseObject_Type.tp_new)
        return NULL;
    PyObject *parts = PyObject_GenericGetAttr(position, self->state_name);
    if (!parts)
        PyErr_Clear(); /* the function will meet the same error */
    else if (!read_parts(self, parts, state, forbidden))
        Py_CLEAR(parts);
    return parts;
}

static PyObject *call_position_moves(PyObject *callable, PyObject *const *args,
                                     size_t flags, PyObject *names)
{
    Shortcut *self = (Shortcut *)callable;
    State state;
    uint64_t forbidden;
    PyObject *parts = NULL;
    if (PyVectorcall_NARGS(flags) == 1 && !names)
        parts = read_position(self, args[0], &state, &forbidden);
    if (!parts)
        return PyObject_Vectorcall(self->function, args, flags, names);
    Py_DECREF(parts);
    return table_scan(self->table, state.hands[state.turn], state.last,
                      (uint32_t)forbidden);
}

/* Makes the move if table_scan would list it. Returns 1 if so, 0 if not, -1 on error.
 */
static int try_move(const Shortcut *self, State *state, PyObject *move,
                    uint64_t forbidden)
{
    Counts cards;
    int group;
    if (!read_move(self, move, forbidden, &group) ||
        !read_field(self, move, CARDS, &cards))
        return 0;
    if (group == LEAD) { /* the pass */
        if (state->last == LEAD)
            return 0;
        state_pass(state);
        return 1;
    }
    if (!holds(state->hands[state->turn], cards))
        return 0;
    if (state->last != LEAD) {
        const Group *last = table_group(self->table, state->last);
        if (!last || !has_group(&last->answers, group))
            return last ? 0 : -1;
    }
    state_play(state, cards, group);
    return 1;
}

static PyObject *hands_after(PyObject *hands, int mover, Counts left)
{
    PyObject *changed = PyLong_FromUnsignedLongLong(left);
    PyObject *result = changed ? PyTuple_New(PyTuple_GET_SIZE(hands)) : NULL;
    for (int i = 0; result && i < PyTuple_GET_SIZE(hands); i++)
        PyTuple_SET_ITEM(result, i,
                         Py_NewRef(i == mover ? changed : PyTuple_GET_ITEM(hands, i)));
    Py_XDECREF(changed);
    return result;
}

static PyObject *parts_after(PyObject *parts, const State *state, int mover,
                             PyObject *move)
{
    PyObject *hands = PyTuple_GET_ITEM(parts, PART_HANDS);
    bool passed = state->passes || state->last == LEAD;
    hands = passed ? Py_NewRef(hands) : hands_after(hands, mover, state->hands[mover]);
    PyObject *turn = PyLong_FromLong(state->turn);
    PyObject *passes = PyLong_FromLong(state->passes);
    /* After the final pass, the move to beat is that pass: a free lead. */
    PyObject *last = state->passes ? PyTuple_GET_ITEM(parts, PART_LAST) : move;
    PyObject *result = NULL;
    if (hands && turn && passes)
        result = PyTuple_Pack(PART_COUNT, hands, turn, last, passes,
                              PyTuple_GET_ITEM(parts, PART_RULES));
    Py_XDECREF(hands);
    Py_XDECREF(turn);
    Py_XDECREF(passes);
    return result;
}

static PyObject *new_position(const Shortcut *self, PyTypeObject *type, PyObject *parts)
{
    PyObject *position = type->tp_alloc(type, 0);
    if (position && PyObject_GenericSetAttr(position, self->state_name, parts) < 0)
        Py_CLEAR(position);
    return position;
}

static PyObject *call_position_play(PyObject *callable, PyObject *const *args,
                                    size_t flags, PyObject *names)
{
    Shortcut *self = (Shortcut *)callable;
    State state;
    uint64_t forbidden;
    PyObject *parts = NULL, *result = NULL;
    int made = 0;
    if (PyVectorcall_NARGS(flags) == 2 && !names)
        parts = read_position(self, args[0], &state, &forbidden);
    if (parts) {
        int mover = state.turn;
        made = try_move(self, &state, args[1], forbidden);
        PyObject *next = made > 0 ? parts_after(parts, &state, mover, args[1]) : NULL;
        if (next)
            result = new_position(self, Py_TYPE(args[0]), next);
        Py_XDECREF(next);
        Py_DECREF(parts);
    }
    return made ? result : PyObject_Vectorcall(self->function, args, flags, names);
}

/* Making one */

/* Returns where instances keep a slot, or -1 with an exception. */
static Py_ssize_t slot_offset(PyObject *cls, const char *name)
{
    PyObject *slot = PyObject_GetAttrString(cls, name);
    if (!slot)
        return -1;
    Py_ssize_t offset = -1;
    if (Py_IS_TYPE(slot, &PyMemberDescr_Type) && PyType_Check(cls) &&
        PyType_IsSubtype((PyTypeObject *)cls, PyDescr_TYPE(slot)) &&
        ((PyMemberDescrObject *)slot)->d_member->type == T_OBJECT_EX)
        offset = ((PyMemberDescrObject *)slot)->d_member->offset;
    else
        PyErr_Format(PyExc_TypeError, "%s must be a slot", name);
    Py_DECREF(slot);
    return offset;
}

static bool set_up(Shortcut *self, const ModuleState *state, PyObject *args)
{
    PyObject *classes;
    self->args = Py_NewRef(args);
    if (!PyArg_ParseTuple(args, "OO!O!O!O", &self->function, state->table_type,
                          &self->table, state->packer_type, &self->packer,
                          &PyTuple_Type, &classes, &self->default_rules) ||
        !PyArg_ParseTuple(classes, "OOO", &self->classes[HAND], &self->classes[MOVE],
                          &self->classes[RULES]))
        return false;
    for (int i = 0; i < FIELD_COUNT; i++) {
        self->offsets[i] = slot_offset(self->classes[FIELDS[i].owner], FIELDS[i].name);
        if (self->offsets[i] < 0)
            return false;
    }
    return (self->last_name = PyUnicode_InternFromString("last")) != NULL &&
           (self->rules_name = PyUnicode_InternFromString("rules")) != NULL &&
           (self->state_name = PyUnicode_InternFromString("_state")) != NULL;
}

static PyObject *new_shortcut(PyObject *module, PyObject *args, vectorcallfunc call)
{
    const ModuleState *state = PyModule_GetState(module);
    Shortcut *self = (Shortcut *)PyType_GenericAlloc(state->shortcut_type, 0);
    if (!self)
        return NULL;
    self->vectorcall = call;
    if (!set_up(self, state, args)) {
        Py_DECREF(self);
        return NULL;
    }
    return (PyObject *)self;
}

PyObject *quick_classify(PyObject *module, PyObject *args)
{
    return new_shortcut(module, args, call_classify);
}

PyObject *quick_legal_moves(PyObject *module, PyObject *args)
{
    return new_shortcut(module, args, call_legal_moves);
}

PyObject *quick_position_moves(PyObject *module, PyObject *args)
{
    return new_shortcut(module, args, call_position_moves);
}

PyObject *quick_position_play(PyObject *module, PyObject *args)
{
    return new_shortcut(module, args, call_position_play);
}

/* Behaving like a function */

static PyObject *shortcut_bind(PyObject *self, PyObject *instance,
                               PyObject *Py_UNUSED(type))
{
    if (!instance || instance == Py_None)
        return Py_NewRef(self);
    return PyMethod_New(self, instance);
}

static PyObject *shortcut_repr(PyObject *self)
{
    return PyObject_Repr(((Shortcut *)self)->function);
}

static PyObject *shortcut_reduce(PyObject *self, PyObject *Py_UNUSED(ignored))
{
    return PyObject_GetAttrString(self, "__qualname__");
}

static int shortcut_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((Shortcut *)self)->dict);
    Py_VISIT(((Shortcut *)self)->args);
    return 0;
}

static void shortcut_dealloc(PyObject *object)
{
    Shortcut *self = (Shortcut *)object;
    PyObject_GC_UnTrack(object);
    PyObject_ClearWeakRefs(object);
    Py_XDECREF(self->dict);
    Py_XDECREF(self->args);
    Py_XDECREF(self->last_name);
    Py_XDECREF(self->rules_name);
    Py_XDECREF(self->state_name);
    free_instance(object);
}

static PyMemberDef members[] = {
    {"__vectorcalloffset__", T_PYSSIZET, offsetof(Shortcut, vectorcall), READONLY,
     NULL},
    {"__dictoffset__", T_PYSSIZET, offsetof(Shortcut, dict), READONLY, NULL},
    {"__weaklistoffset__", T_PYSSIZET, offsetof(Shortcut, weak_references), READONLY,
     NULL},
    {NULL, 0, 0, 0, NULL},
};

static PyGetSetDef properties[] = {
    {"__dict__", PyObject_GenericGetDict, NULL, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyMethodDef methods[] = {
    {"__reduce__", shortcut_reduce, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_call, PyVectorcall_Call},
    {Py_tp_descr_get, shortcut_bind},
    {Py_tp_repr, shortcut_repr},
    {Py_tp_traverse, shortcut_traverse},
    {Py_tp_dealloc, shortcut_dealloc},
    {Py_tp_members, members},
    {Py_tp_getset, properties},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec shortcut_spec = {
    .name = "doudizhu._native.Shortcut",
    .basicsize = sizeof(Shortcut),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_HAVE_GC |
             Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR |
             Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .slots = slots,
};
