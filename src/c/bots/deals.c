#include "deals.h"
#include "options.h"
#include "rate.h"

#define HALVING 16 /* the penalty that halves the weight of a deal */
/* The most by which the unchecked turns are expected to lower the penalty. */
#define MAX_RECOVERY (10 * HALVING)
#define RATING_UNIT 4096
#define PILES (MAX_HANDS + 1) /* the hands, and then the cards that were not dealt */

/* A past turn. Its hands have only the cards that were played from that turn on. */
typedef struct {
    State state;
    Option option;
    int64_t penalty, new_penalty; /* before and after the proposed swap */
} Turn;

typedef struct {
    Bot *bot;
    int hand_count;
    Counts known[PILES], hidden[PILES];
    int open[PILES], open_count; /* the piles that have hidden cards */
    Turn *turns;
    Py_ssize_t turn_count;
    int min_penalty, max_penalty; /* of one turn */
    int slope; /* the penalty for each RATING_UNIT by which a move is worse */
    uint64_t seed;
} Sampler;

static int64_t penalty_of_turn(const Sampler *sampler, const Turn *turn)
{
    Bot *bot = sampler->bot;
    State state = turn->state;
    bot->undealt = sampler->hidden[sampler->hand_count];
    for (int i = 0; i < state.hand_count; i++)
        state.hands[i] += sampler->known[i] + sampler->hidden[i];
    if (!list_options(bot, &state) || bot->option_count == 1)
        return 0;
    Rater rater;
    int32_t best;
    rater_init(&rater, bot, &state);
    Option option = best_option(&rater, bot, &best);
    if (option.cards == turn->option.cards)
        return 0;
    int64_t regret = (int64_t)best - rate(&rater, bot, turn->option);
    int64_t penalty =
        sampler->min_penalty + (regret > 0 ? regret : 0) * sampler->slope / RATING_UNIT;
    return penalty < sampler->max_penalty ? penalty : sampler->max_penalty;
}

/* Recomputes the penalties of players a and b, latest turn first. If the total rises by
 * at most `allowance`, it keeps the new penalties and returns true. */
static bool accept_swap(Sampler *sampler, int a, int b, int64_t allowance)
{
    Turn *const first = sampler->turns, *const end = first + sampler->turn_count;
    int64_t unchecked = 0;
    for (Turn *turn = first; turn < end; turn++) {
        turn->new_penalty = turn->penalty;
        if (turn->state.turn == a || turn->state.turn == b)
            unchecked += turn->penalty;
    }
    for (Turn *turn = end; turn-- > first;) {
        if (turn->state.turn != a && turn->state.turn != b)
            continue;
        turn->new_penalty = penalty_of_turn(sampler, turn);
        allowance -= turn->new_penalty - turn->penalty;
        unchecked -= turn->penalty;
        if (allowance + (unchecked < MAX_RECOVERY ? unchecked : MAX_RECOVERY) < 0)
            return false;
    }
    for (Turn *turn = first; turn < end; turn++)
        turn->penalty = turn->new_penalty;
    return true;
}

static void take_step(Sampler *sampler, int swaps)
{
    uint64_t *seed = &sampler->seed;
    uint32_t count = (uint32_t)sampler->open_count, first = random_below(seed, count);
    int a = sampler->open[first];
    int b = sampler->open[(first + 1 + random_below(seed, count - 1)) % count];
    Counts *hidden = sampler->hidden, old_a = hidden[a], old_b = hidden[b];
    while (swaps--) {
        Counts change = draw_card(hidden[a], seed);
        change -= draw_card(hidden[b], seed);
        hidden[a] -= change;
        hidden[b] += change;
    }
    /* The Metropolis test: each further HALVING of allowance is half as likely. */
    uint32_t random = random_bits(seed);
    int64_t allowance =
        (int)(random % HALVING) + HALVING * lowest_bit(random / HALVING | 1 << 28);
    if (hidden[a] != old_a && !accept_swap(sampler, a, b, allowance)) {
        hidden[a] = old_a;
        hidden[b] = old_b;
    }
}

static bool read_known(Sampler *sampler, const State *state, PyObject *known)
{
    if (!convert_counts_tuple(known, sampler->known, state->hand_count))
        return false;
    sampler->hand_count = state->hand_count;
    sampler->hidden[state->hand_count] = sampler->bot->undealt;
    for (int i = 0; i < state->hand_count; i++) {
        if (!require(holds(state->hands[i], sampler->known[i]), "not part of a hand"))
            return false;
        sampler->hidden[i] = state->hands[i] - sampler->known[i];
    }
    for (int i = 0; i <= state->hand_count; i++)
        if (sampler->hidden[i])
            sampler->open[sampler->open_count++] = i;
    return true;
}

/* `history` has every turn from the landlord's first lead on. */
static bool read_turns(Sampler *sampler, const State *now, const Option *history)
{
    const Search *search = &sampler->bot->search;
    State state = {
        .hand_count = now->hand_count, .last = LEAD, .handicap = now->handicap};
    Counts played = search->table->deck - sampler->bot->undealt;
    for (int i = 0; i < now->hand_count; i++)
        played -= now->hands[i];
    for (Py_ssize_t i = 0; i < sampler->turn_count; played -= history[i++].cards) {
        if (!require(holds(played, history[i].cards), "not cards that were played"))
            return false;
        state.hands[i % now->hand_count] += history[i].cards;
    }
    for (int i = 0; i < now->hand_count; i++)
        if (!require(size_of(state.hands[i] + now->hands[i]) <=
                         (search->wild ? search->wild->max_cards : MAX_HELD),
                     "too many cards"))
            return false;
    for (Py_ssize_t i = 0; i < sampler->turn_count; i++) {
        sampler->turns[i] = (Turn){.state = state, .option = history[i]};
        state_take(&state, history[i]);
    }
    return true;
}

static void sample_deals(Sampler *sampler, Py_ssize_t count, int steps,
                         Counts (*deals)[MAX_HANDS])
{
    Search *search = &sampler->bot->search;
    for (Turn *turn = sampler->turns; turn < sampler->turns + sampler->turn_count;
         turn++)
        if (sampler->hidden[turn->state.turn])
            turn->penalty = penalty_of_turn(sampler, turn);
    for (Py_ssize_t d = 0; d < count; d++) {
        for (int step = 0;
             step < steps && sampler->open_count > 1 && search_add_work(search, 100);
             step++)
            take_step(sampler, 1 << step % 4);
        for (int i = 0; i < sampler->hand_count; i++)
            deals[d][i] = sampler->known[i] + sampler->hidden[i];
    }
}

PyObject *bot_deals(PyObject *module, PyObject *args)
{
    PyObject *turn, *known, *moves, *seed;
    Py_ssize_t count;
    int steps;
    State state;
    Sampler sampler = {0};
    if (!PyArg_ParseTuple(args, "OOO!(iii)O!ni:bot_deals", &turn, &known, &PyTuple_Type,
                          &moves, &sampler.min_penalty, &sampler.slope,
                          &sampler.max_penalty, &PyLong_Type, &seed, &count, &steps) ||
        !require(count >= 0 &&
                     (sampler.min_penalty | sampler.slope | sampler.max_penalty) >= 0,
                 "a number is negative") ||
        !(sampler.bot = bot_begin(module, turn, &state)))
        return NULL;
    sampler.seed = PyLong_AsUnsignedLongLongMask(seed);
    sampler.turn_count = PyTuple_GET_SIZE(moves);
    sampler.turns = PyMem_RawCalloc((size_t)sampler.turn_count + 1, sizeof(Turn));
    Option *history = read_options(sampler.bot, moves, sampler.bot->search.table->deck);
    Counts(*deals)[MAX_HANDS] = PyMem_RawCalloc((size_t)count + 1, sizeof *deals);
    if (history &&
        ((sampler.turns && deals) || search_out_of_memory(&sampler.bot->search)) &&
        read_known(&sampler, &state, known) && read_turns(&sampler, &state, history))
        sample_deals(&sampler, count, steps, deals);
    long long work = sampler.bot->work;
    PyObject *result = bot_end(sampler.bot) ? PyTuple_New(count) : NULL;
    for (Py_ssize_t d = 0; result && d < count; d++)
        set_item(&result, d, tuple_of_counts(deals[d], state.hand_count));
    PyMem_RawFree(sampler.turns);
    PyMem_RawFree(history);
    PyMem_RawFree(deals);
    return result ? Py_BuildValue("NL", result, work) : NULL;
}
