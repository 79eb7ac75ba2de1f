#include "position.h"

/* The items of the tuple Position._parts, in _play/position.py. */

enum {
    PART_HANDS,
    PART_TURN,
    PART_LAST,
    PART_PASSES,
    PART_HANDICAP,
    PART_RULES,
    PART_WILD,
    PART_COUNT
};

/* Returns an item of a tuple if it is an int, and otherwise UINT64_MAX. */
static inline uint64_t read_int(PyObject *tuple, int index)
{
    uint64_t value;
    return read_exact_int(PyTuple_GET_ITEM(tuple, index), &value) ? value : UINT64_MAX;
}

/* A position whose game has not ended. */
typedef struct {
    PyObject *parts; /* owned, and it keeps the table alive */
    WildTable *wild; /* owned, or NULL if no rank is wild */
    State state;
    Rules rules;
} Unpacked;

static inline void release(Unpacked *position)
{
    Py_DECREF(position->parts);
    Py_XDECREF(position->wild);
}

NOT_INLINED static bool read_wild_parts(const FastPath *self, Unpacked *position)
{
    PyObject *parts = position->parts;
    State *state = &position->state;
    position->wild = find_wild_table(self, PyTuple_GET_ITEM(parts, PART_RULES),
                                     PyTuple_GET_ITEM(parts, PART_WILD));
    return position->wild &&
           wild_group_of(position->wild, PyTuple_GET_ITEM(parts, PART_LAST),
                         &state->last) &&
           wild_takes_state(position->wild, state);
}

static bool read_parts(const FastPath *self, Unpacked *position)
{
    PyObject *parts = position->parts;
    State *state = &position->state;
    Rules *rules = &position->rules;
    if (!PyTuple_CheckExact(parts) || PyTuple_GET_SIZE(parts) != PART_COUNT)
        return false;
    PyObject *hands = PyTuple_GET_ITEM(parts, PART_HANDS);
    if (!PyTuple_CheckExact(hands) || PyTuple_GET_SIZE(hands) > MAX_HANDS)
        return false;
    *state = (State){.hand_count = (int)PyTuple_GET_SIZE(hands),
                     .turn = (uint8_t)read_int(parts, PART_TURN),
                     .passes = (uint8_t)read_int(parts, PART_PASSES),
                     .handicap = (uint8_t)read_int(parts, PART_HANDICAP)};
    for (int i = 0; i < state->hand_count; i++)
        state->hands[i] = read_int(hands, i);
    if (!read_rules(self, PyTuple_GET_ITEM(parts, PART_RULES), rules) ||
        !state_is_live(state, rules->table))
        return false;
    return is_empty_tuple(PyTuple_GET_ITEM(parts, PART_WILD))
               ? read_move(self, PyTuple_GET_ITEM(parts, PART_LAST), *rules,
                           &state->last)
               : read_wild_parts(self, position);
}

/* On success, the caller must release the position. False means that the Python
 * function must handle the call, and no exception is set. */
static bool unpack(const FastPath *self, PyObject *object, Unpacked *position)
{
    if (!has_default_new(Py_TYPE(object))) /* new_position relies on this */
        return false;
    position->wild = NULL;
    position->parts = PyObject_GenericGetAttr(object, self->constants[NAME_PARTS]);
    if (!position->parts) {
        PyErr_Clear(); /* the Python function will raise the same error */
        return false;
    }
    bool good = read_parts(self, position);
    if (!good)
        release(position);
    return good;
}

static PyObject *call_position_moves(PyObject *callable, PyObject *const *args,
                                     size_t flags, PyObject *names)
{
    FastPath *self = (FastPath *)callable;
    Unpacked position;
    if (PyVectorcall_NARGS(flags) != 1 || names || !unpack(self, args[0], &position))
        return PyObject_Vectorcall(self->function, args, flags, names);
    Counts hand = position.state.hands[position.state.turn];
    int last = position.state.last;
    Rules rules = position.rules;
    PyObject *moves = position.wild
                          ? wild_scan(position.wild, hand, last, rules.forbidden)
                          : table_scan(rules.table, hand, last, rules.forbidden);
    release(&position);
    return moves;
}

/* The next two functions return 1 if a move is the pass or beats the last play, and
 * then set `cards` and `group`. They return 0 if it is not, and -1 on an error. */

static inline int read_answer(const FastPath *self, const Unpacked *position,
                              PyObject *move, Counts *cards, int *group)
{
    if (!read_move(self, move, position->rules, group) ||
        !read_field(self, move, MOVE_COUNTS, cards))
        return 0;
    if (*group == LEAD || position->state.last == LEAD)
        return 1;
    const Group *last = table_group(position->rules.table, position->state.last);
    return last ? has_group(&last->answers, *group) : -1;
}

NOT_INLINED static int read_wild_answer(const Unpacked *position, PyObject *move,
                                        Counts *cards, int *group)
{
    const WildTable *wild = position->wild;
    int last = position->state.last;
    *group = LEAD;
    if (move == wild->table->pass_move)
        return 1;
    if (!ensure_loaded(wild->table, last))
        return -1;
    int read = wild_read_move(wild, move, position->rules.forbidden, cards, group);
    Selection answers = wild_answers(wild, last);
    return read > 0 ? is_selected(wild, *group, &answers) : read;
}

/* Makes a move and returns 1. Returns 0 if it is not legal, and -1 on an error. */
static int try_move(const FastPath *self, Unpacked *position, PyObject *move)
{
    State *state = &position->state;
    Counts cards = 0;
    int group;
    int read = position->wild ? read_wild_answer(position, move, &cards, &group)
                              : read_answer(self, position, move, &cards, &group);
    if (read <= 0)
        return read;
    if (group == LEAD) { /* the pass */
        if (state->last == LEAD)
            return 0;
        state_pass(state);
        return 1;
    }
    if (!holds(state->hands[state->turn], cards))
        return 0;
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
    /* When everyone has passed, `last` becomes the pass, which means a free lead. */
    PyObject *last = state->passes ? PyTuple_GET_ITEM(parts, PART_LAST) : move;
    PyObject *result = NULL;
    if (hands && turn && passes)
        result = PyTuple_Pack(PART_COUNT, hands, turn, last, passes,
                              PyTuple_GET_ITEM(parts, PART_HANDICAP),
                              PyTuple_GET_ITEM(parts, PART_RULES),
                              PyTuple_GET_ITEM(parts, PART_WILD));
    Py_XDECREF(hands);
    Py_XDECREF(turn);
    Py_XDECREF(passes);
    return result;
}

static PyObject *new_position(const FastPath *self, PyTypeObject *type, PyObject *parts)
{
    PyObject *position = type->tp_alloc(type, 0);
    if (position &&
        PyObject_GenericSetAttr(position, self->constants[NAME_PARTS], parts) < 0)
        Py_CLEAR(position);
    return position;
}

static PyObject *call_position_play(PyObject *callable, PyObject *const *args,
                                    size_t flags, PyObject *names)
{
    FastPath *self = (FastPath *)callable;
    Unpacked position;
    PyObject *result = NULL;
    int made = 0;
    if (PyVectorcall_NARGS(flags) == 2 && !names && unpack(self, args[0], &position)) {
        int mover = position.state.turn;
        made = try_move(self, &position, args[1]);
        PyObject *next =
            made > 0 ? parts_after(position.parts, &position.state, mover, args[1])
                     : NULL;
        if (next)
            result = new_position(self, Py_TYPE(args[0]), next);
        Py_XDECREF(next);
        release(&position);
    }
    return made ? result : PyObject_Vectorcall(self->function, args, flags, names);
}

PyObject *fast_position_moves(PyObject *module, PyObject *args)
{
    return fast_path_new(module, args, call_position_moves);
}

PyObject *fast_position_play(PyObject *module, PyObject *args)
{
    return fast_path_new(module, args, call_position_play);
}
