/* Imagining the hidden cards, in agreement with how the others have played.
 *
 * A turn *surprises* if the policy, given the imagined hand, would have done something
 * else. Deals are drawn with a weight of about 2 ** (-surprise / BIT), by the
 * Metropolis method: swap some cards between two piles, and perhaps swap them back.
 * Most swaps are bad, so a swap is given up as soon as it looks hopeless.
 */
#include "bot.h"

#define BIT 16
#define HOPE (10 * BIT) /* the most that unjudged turns are expected to make up for */
#define RATING_UNIT 4096
#define PILES (MAX_HANDS + 1) /* the hands, and then the cards that were not dealt */

/* A past turn, whose hands are only the cards that have been played since. */
typedef struct {
    State state;
    Option option;
    int64_t surprise, new_surprise; /* before and after the step on trial */
} Turn;

typedef struct {
    Bot *bot;
    int hand_count;
    Counts known[PILES], hidden[PILES];
    int open[PILES], open_count; /* the piles that have hidden cards */
    Turn *turns;
    Py_ssize_t turn_count;
    int least, slope, most; /* of one surprise; the slope is for a RATING_UNIT */
    uint64_t seed;
} Walk;

static int64_t surprise_of_turn(const Walk *walk, const Turn *turn)
{
    Bot *bot = walk->bot;
    State state = turn->state;
    bot->aside = walk->hidden[walk->hand_count];
    for (int i = 0; i < state.hand_count; i++)
        state.hands[i] += walk->known[i] + walk->hidden[i];
    if (!list_options(bot, &state) || bot->option_count == 1)
        return 0;
    Rater rater;
    int32_t best;
    rater_init(&rater, bot, &state);
    Option option = best_option(&rater, bot, &best);
    if (option.cards == turn->option.cards)
        return 0;
    int64_t regret = (int64_t)best - rate(&rater, bot, turn->option);
    int64_t surprise =
        walk->least + (regret > 0 ? regret : 0) * walk->slope / RATING_UNIT;
    return surprise < walk->most ? surprise : walk->most;
}

/* Judges the turns of two players anew, from the latest back. If they surprise by no
 * more than `allowance` above what they did, it keeps the new surprises. */
static bool judge(Walk *walk, int a, int b, int64_t allowance)
{
    Turn *const first = walk->turns, *const end = first + walk->turn_count;
    int64_t unjudged = 0;
    for (Turn *turn = first; turn < end; turn++) {
        turn->new_surprise = turn->surprise;
        if (turn->state.turn == a || turn->state.turn == b)
            unjudged += turn->surprise;
    }
    for (Turn *turn = end; turn-- > first;) {
        if (turn->state.turn != a && turn->state.turn != b)
            continue;
        turn->new_surprise = surprise_of_turn(walk, turn);
        allowance -= turn->new_surprise - turn->surprise;
        unjudged -= turn->surprise;
        if (allowance + (unjudged < HOPE ? unjudged : HOPE) < 0)
            return false;
    }
    for (Turn *turn = first; turn < end; turn++)
        turn->surprise = turn->new_surprise;
    return true;
}

static void take_step(Walk *walk, int swaps)
{
    uint32_t count = (uint32_t)walk->open_count, first = below(&walk->seed, count);
    int a = walk->open[first];
    int b = walk->open[(first + 1 + below(&walk->seed, count - 1)) % count];
    Counts *hidden = walk->hidden, old_a = hidden[a], old_b = hidden[b];
    while (swaps--) {
        Counts change = draw_card(hidden[a], &walk->seed);
        change -= draw_card(hidden[b], &walk->seed);
        hidden[a] -= change;
        hidden[b] += change;
    }
    /* Each further BIT of allowance is half as likely. */
    uint32_t luck = draw(&walk->seed);
    int64_t allowance = (int)(luck % BIT) + BIT * lowest_bit(luck / BIT | 1 << 28);
    if (hidden[a] != old_a && !judge(walk, a, b, allowance)) {
        hidden[a] = old_a;
        hidden[b] = old_b;
    }
}

static bool read_known(Walk *walk, const State *state, PyObject *known)
{
    if (!require(PyTuple_GET_SIZE(known) == state->hand_count, "not a hand for each"))
        return false;
    walk->hand_count = state->hand_count;
    walk->hidden[state->hand_count] = walk->bot->aside;
    for (int i = 0; i < state->hand_count; i++) {
        if (!convert_counts(PyTuple_GET_ITEM(known, i), &walk->known[i]) ||
            !require(holds(state->hands[i], walk->known[i]), "not part of a hand"))
            return false;
        walk->hidden[i] = state->hands[i] - walk->known[i];
    }
    for (int i = 0; i <= state->hand_count; i++)
        if (walk->hidden[i])
            walk->open[walk->open_count++] = i;
    return true;
}

/* Takes every turn since the landlord's first lead. */
static bool read_turns(Walk *walk, const State *now, const Option *history)
{
    const Search *search = &walk->bot->search;
    State state = {
        .hand_count = now->hand_count, .last = LEAD, .handicap = now->handicap};
    Counts played = search->table->deck - walk->bot->aside;
    for (int i = 0; i < now->hand_count; i++)
        played -= now->hands[i];
    for (Py_ssize_t i = 0; i < walk->turn_count; played -= history[i++].cards) {
        if (!require(holds(played, history[i].cards), "not cards that were played"))
            return false;
        state.hands[i % now->hand_count] += history[i].cards;
    }
    for (int i = 0; i < now->hand_count; i++)
        if (!require(size_of(state.hands[i] + now->hands[i]) <=
                         (search->wild ? search->wild->most_cards : MOST_HELD),
                     "too many cards"))
            return false;
    for (Py_ssize_t i = 0; i < walk->turn_count; i++) {
        walk->turns[i] = (Turn){.state = state, .option = history[i]};
        state_take(&state, history[i]);
    }
    return true;
}

static void walk_on(Walk *walk, Py_ssize_t count, int steps, Counts (*deals)[MAX_HANDS])
{
    Search *search = &walk->bot->search;
    for (Turn *turn = walk->turns; turn < walk->turns + walk->turn_count; turn++)
        if (walk->hidden[turn->state.turn])
            turn->surprise = surprise_of_turn(walk, turn);
    for (Py_ssize_t d = 0; d < count; d++) {
        for (int step = 0;
             step < steps && walk->open_count > 1 && search_spend(search, 100); step++)
            take_step(walk, 1 << step % 4);
        for (int i = 0; i < walk->hand_count; i++)
            deals[d][i] = walk->known[i] + walk->hidden[i];
    }
}

static PyObject *tuple_of_deals(Counts (*deals)[MAX_HANDS], Py_ssize_t count, int hands)
{
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t d = 0; tuple && d < count; d++) {
        PyObject *deal = tuple_of_counts(deals[d], hands);
        if (deal)
            PyTuple_SET_ITEM(tuple, d, deal);
        else
            Py_CLEAR(tuple);
    }
    return tuple;
}

PyObject *bot_deals(PyObject *module, PyObject *args)
{
    PyObject *turn, *known, *moves, *seed;
    Py_ssize_t count;
    int steps;
    State state;
    Walk walk = {0};
    if (!PyArg_ParseTuple(args, "OO!O!(iii)O!ni:bot_deals", &turn, &PyTuple_Type,
                          &known, &PyTuple_Type, &moves, &walk.least, &walk.slope,
                          &walk.most, &PyLong_Type, &seed, &count, &steps) ||
        !require(count >= 0 && (walk.least | walk.slope | walk.most) >= 0,
                 "a number is negative") ||
        !(walk.bot = bot_read(module, turn, &state)))
        return NULL;
    walk.seed = PyLong_AsUnsignedLongLongMask(seed);
    walk.turn_count = PyTuple_GET_SIZE(moves);
    walk.turns = PyMem_RawCalloc((size_t)walk.turn_count + 1, sizeof(Turn));
    Option *history = read_options(walk.bot, moves);
    Counts(*deals)[MAX_HANDS] = PyMem_RawCalloc((size_t)count + 1, sizeof *deals);
    if (history && ((walk.turns && deals) || search_out_of_memory(&walk.bot->search)) &&
        read_known(&walk, &state, known) && read_turns(&walk, &state, history))
        walk_on(&walk, count, steps, deals);
    long long work = walk.bot->work;
    PyObject *result =
        bot_end(walk.bot) ? tuple_of_deals(deals, count, state.hand_count) : NULL;
    PyMem_RawFree(walk.turns);
    PyMem_RawFree(history);
    PyMem_RawFree(deals);
    return result ? Py_BuildValue("NL", result, work) : NULL;
}
