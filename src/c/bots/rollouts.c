#include "rollouts.h"
#include "options.h"
#include "rate.h"

typedef struct {
    long long wins, bombs; /* both are subtracted when the mover's side loses */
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

/* Replaces the other players' hands with new ones of the same sizes. */
static bool read_deal(Bot *bot, PyObject *hands, State *state)
{
    State before = *state;
    for (int i = 0; i < state->hand_count; i++)
        bot->undealt += state->hands[i];
    if (!convert_counts_tuple(hands, state->hands, state->hand_count))
        return false;
    for (int i = 0; i < state->hand_count; i++) {
        Counts hand = state->hands[i];
        if (!require(holds(bot->undealt, hand) &&
                         size_of(hand) == size_of(before.hands[i]) &&
                         (i != state->turn || hand == before.hands[i]),
                     "not a deal of the same cards"))
            return false;
        bot->undealt -= hand;
    }
    return true;
}

PyObject *bot_rollouts(PyObject *module, PyObject *args)
{
    PyObject *turn, *moves, *deals;
    State state;
    Bot *bot = PyArg_ParseTuple(args, "OO!O!:bot_rollouts", &turn, &PyTuple_Type,
                                &moves, &PyTuple_Type, &deals)
                   ? bot_begin(module, turn, &state)
                   : NULL;
    if (!bot)
        return NULL;
    Py_ssize_t count = PyTuple_GET_SIZE(moves), deal_count = PyTuple_GET_SIZE(deals);
    Option *options = read_options(bot, moves, state.hands[state.turn]);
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
    PyObject *result = bot_end(bot) ? PyList_New(count) : NULL;
    for (Py_ssize_t i = 0; result && i < count; i++)
        set_item(&result, i, Py_BuildValue("LL", totals[i].wins, totals[i].bombs));
    PyMem_RawFree(options);
    PyMem_RawFree(totals);
    PyMem_RawFree(starts);
    return result ? Py_BuildValue("NL", result, work) : NULL;
}
