/* Playing deals out with the policy in every seat. */
#include "bot.h"

typedef struct {
    long long wins, bombs; /* each counts against the mover's side in a game it lost */
} Total;

static bool roll_out(Bot *bot, State state, Option option, Total *total)
{
    bool is_landlord = !state.turn;
    int bombs = is_bomb(bot, option.group);
    while (!goes_out(&state, option.cards)) {
        state_take(&state, option);
        if (!list_options(bot, &state))
            return false;
        option = bot->options[0];
        if (bot->option_count > 1) {
            Rater rater;
            int32_t rating;
            rater_init(&rater, bot, &state);
            option = best_option(&rater, bot, &rating);
        }
        if (!option.cards && state.last == LEAD)
            break;
        bombs += is_bomb(bot, option.group);
    }
    int sign = is_landlord == !state.turn ? 1 : -1;
    total->wins += sign;
    total->bombs += sign * bombs;
    return true;
}

/* Puts other hands into a state, where the mover's must stay as it is. */
static bool read_deal(Bot *bot, PyObject *hands, State *state)
{
    State before = *state;
    if (!require_tuple(hands) ||
        !require(PyTuple_GET_SIZE(hands) == state->hand_count, "not a hand for each"))
        return false;
    for (int i = 0; i < state->hand_count; i++)
        bot->undealt += state->hands[i];
    for (int i = 0; i < state->hand_count; bot->undealt -= state->hands[i++]) {
        Counts *hand = &state->hands[i];
        if (!convert_counts(PyTuple_GET_ITEM(hands, i), hand) ||
            !require(holds(bot->undealt, *hand) &&
                         size_of(*hand) == size_of(before.hands[i]) &&
                         (i != state->turn || *hand == before.hands[i]),
                     "not a deal of the same cards"))
            return false;
    }
    return true;
}

static PyObject *list_totals(const Total *totals, Py_ssize_t count)
{
    PyObject *list = PyList_New(count);
    for (Py_ssize_t i = 0; list && i < count; i++) {
        PyObject *pair = Py_BuildValue("LL", totals[i].wins, totals[i].bombs);
        if (pair)
            PyList_SET_ITEM(list, i, pair);
        else
            Py_CLEAR(list);
    }
    return list;
}

PyObject *bot_rollouts(PyObject *module, PyObject *args)
{
    PyObject *turn, *moves, *deals;
    State state;
    Bot *bot = PyArg_ParseTuple(args, "OO!O!:bot_rollouts", &turn, &PyTuple_Type,
                                &moves, &PyTuple_Type, &deals)
                   ? bot_read(module, turn, &state)
                   : NULL;
    if (!bot)
        return NULL;
    Py_ssize_t count = PyTuple_GET_SIZE(moves), deal_count = PyTuple_GET_SIZE(deals);
    Option *options = read_held_options(bot, moves, state.hands[state.turn]);
    Total *totals = PyMem_RawCalloc((size_t)count + 1, sizeof *totals);
    struct {
        State state;
        Counts undealt;
    } *starts = PyMem_RawCalloc((size_t)deal_count + 1, sizeof *starts);
    bool good = options && ((totals && starts) || search_out_of_memory(&bot->search));
    for (Py_ssize_t d = 0; good && d < deal_count; d++) {
        good = read_deal(bot, PyTuple_GET_ITEM(deals, d), &state);
        starts[d].state = state;
        starts[d].undealt = bot->undealt;
    }
    for (Py_ssize_t d = 0; good && d < deal_count; d++) {
        bot->undealt = starts[d].undealt;
        for (Py_ssize_t i = 0; good && i < count; i++)
            good = roll_out(bot, starts[d].state, options[i], &totals[i]);
    }
    long long work = bot->work;
    PyObject *result = bot_end(bot) ? list_totals(totals, count) : NULL;
    PyMem_RawFree(options);
    PyMem_RawFree(totals);
    PyMem_RawFree(starts);
    return result ? Py_BuildValue("NL", result, work) : NULL;
}
