/* Shortcuts for the methods of a position. */
#include "shortcut.h"

/* A position keeps a tuple of these parts in `_parts`. */

enum {
    PART_HANDS,
    PART_TURN,
    PART_LAST,
    PART_PASSES,
    PART_HANDICAP,
    PART_RULES,
    PART_COUNT
};

static inline uint64_t read_int(PyObject *tuple, int index)
{
    PyObject *number = PyTuple_GET_ITEM(tuple, index);
    return PyLong_CheckExact(number) ? PyLong_AsUnsignedLongLongMask(number)
                                     : UINT64_MAX;
}

static bool read_parts(const Shortcut *self, PyObject *parts, State *state,
                       Rules *rules)
{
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
    return read_rules(self, PyTuple_GET_ITEM(parts, PART_RULES), rules) &&
           read_move(self, PyTuple_GET_ITEM(parts, PART_LAST), *rules, &state->last) &&
           state_is_live(state, rules->table);
}

/* Returns the parts of a game that goes on; else NULL, with no exception. */
static PyObject *read_position(const Shortcut *self, PyObject *position, State *state,
                               Rules *rules)
{
    if (!needs_no_setting_up(Py_TYPE(position))) /* we will make more of them */
        return NULL;
    PyObject *parts = PyObject_GenericGetAttr(position, self->parts_name);
    if (!parts)
        PyErr_Clear(); /* the function will meet the same error */
    else if (!read_parts(self, parts, state, rules))
        Py_CLEAR(parts);
    return parts;
}

static PyObject *call_position_moves(PyObject *callable, PyObject *const *args,
                                     size_t flags, PyObject *names)
{
    Shortcut *self = (Shortcut *)callable;
    State state;
    Rules rules;
    PyObject *parts = NULL;
    if (PyVectorcall_NARGS(flags) == 1 && !names)
        parts = read_position(self, args[0], &state, &rules);
    if (!parts)
        return PyObject_Vectorcall(self->function, args, flags, names);
    PyObject *moves =
        table_scan(rules.table, state.hands[state.turn], state.last, rules.forbidden);
    Py_DECREF(parts); /* which has kept the table alive */
    return moves;
}

/* Makes the move if table_scan would list it: 1 if so, 0 if not, -1 on an error. */
static int try_move(const Shortcut *self, State *state, PyObject *move, Rules rules)
{
    Counts cards;
    int group;
    if (!read_move(self, move, rules, &group) || !read_field(self, move, CARDS, &cards))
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
        const Group *last = table_group(rules.table, state->last);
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
                              PyTuple_GET_ITEM(parts, PART_HANDICAP),
                              PyTuple_GET_ITEM(parts, PART_RULES));
    Py_XDECREF(hands);
    Py_XDECREF(turn);
    Py_XDECREF(passes);
    return result;
}

static PyObject *new_position(const Shortcut *self, PyTypeObject *type, PyObject *parts)
{
    PyObject *position = type->tp_alloc(type, 0);
    if (position && PyObject_GenericSetAttr(position, self->parts_name, parts) < 0)
        Py_CLEAR(position);
    return position;
}

static PyObject *call_position_play(PyObject *callable, PyObject *const *args,
                                    size_t flags, PyObject *names)
{
    Shortcut *self = (Shortcut *)callable;
    State state;
    Rules rules;
    PyObject *parts = NULL, *result = NULL;
    int made = 0;
    if (PyVectorcall_NARGS(flags) == 2 && !names)
        parts = read_position(self, args[0], &state, &rules);
    if (parts) {
        int mover = state.turn;
        made = try_move(self, &state, args[1], rules);
        PyObject *next = made > 0 ? parts_after(parts, &state, mover, args[1]) : NULL;
        if (next)
            result = new_position(self, Py_TYPE(args[0]), next);
        Py_XDECREF(next);
        Py_DECREF(parts);
    }
    return made ? result : PyObject_Vectorcall(self->function, args, flags, names);
}

PyObject *quick_position_moves(PyObject *module, PyObject *args)
{
    return new_shortcut(module, args, call_position_moves);
}

PyObject *quick_position_play(PyObject *module, PyObject *args)
{
    return new_shortcut(module, args, call_position_play);
}
