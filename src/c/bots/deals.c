#include "deals.h"
#include "beliefs.h"
#include "options.h"

#define FIRST_STEPS 120 /* of the walk, to forget the first deal */
#define STEPS 28        /* from one deal to the next */
#define BELIEF_SHARE 60 /* in percent, because the plans tell much the same */
/* The logit for each unit by which plays raised a plan's cost. */
#define COST_WEIGHT 50

/* A weight is the likelihood over the walk's preference. Each of those is first raised
 * to a power, which is given in percent. */
#define POWER 42
#define PREFERENCE_POWER 28
#define LEAST_CHANCE (CERTAIN / 200) /* is added to the chance of each move */
#define NEGLIGIBLE (3 * LOGIT_UNIT)  /* a weight that is this far below the highest */

static State past_state(const PastTurn *turn, const Deal *deal)
{
    State state = turn->state;
    for (int i = 0; i < state.hand_count; i++)
        state.hands[i] += deal->state.hands[i];
    return state;
}

/* Returns the state before the first move, but with the turn of the deciding hand. */
static State first_state(const Decision *decision, const Deal *deal)
{
    State state = past_state(decision->past, deal);
    state.turn = decision->state.turn;
    return state;
}

/* Returns the logarithm of the product of the factorials of some cards' counts. */
static int32_t log_factorials(Counts cards)
{
    static const int32_t of[MAX_OF_A_RANK + 1] = {0,     0,     2839,  7339, 13017,
                                                  19610, 26949, 34919, 43437};
    int32_t total = 0;
    for (; cards; cards >>= 4)
        total += of[cards & 15];
    return total;
}

/* Sets a deal's `fit` and `prior`, which are both logarithms. The fit is how much the
 * walk prefers the deal, without the beliefs.
 *
 * The prior corrects the swaps, which treat the hidden cards as if they had been dealt
 * just now. But someone who has played a 5 was dealt one more 5 than they hold, and
 * hands with more cards of one rank are rarer. */
static void set_fit(Decision *decision, Deal *deal)
{
    Bot *bot = decision->bot;
    const State *now = &deal->state, first = first_state(decision, deal);
    deal->fit = deal->prior = 0;
    for (int i = 0; i < now->hand_count; i++) {
        Counts held = now->hands[i], dealt = first.hands[i];
        if (i == now->turn || held == dealt)
            continue;
        deal->prior +=
            log_factorials(held - known_cards(&decision->history, now, i)) -
            log_factorials(dealt - known_cards(&decision->past->history, &first, i));
        deal->fit +=
            COST_WEIGHT * (plan_for(bot, dealt).cost - plan_for(bot, held).cost);
        add_work(bot, 2 * size_of(dealt) * size_of(dealt));
    }
}

void draw_deals(Decision *decision, Deal *deals, int first, int end)
{
    const History *history = &decision->history;
    Head head = decision->head;
    for (int i = 0; i < RANKS * 4; i++)
        head.beliefs[i] = (int16_t)(head.beliefs[i] * BELIEF_SHARE / 100);
    Deal deal = {.state = decision->state, .undealt = decision->bot->undealt};
    if (first)
        deal = deals[first - 1];
    else
        set_fit(decision, &deal);
    for (int d = first; d < end; d++) {
        for (int step = d ? STEPS : FIRST_STEPS; step; step--) {
            Deal next = deal;
            swap_hidden(&head, history, &next.state, &next.undealt, 1, &decision->seed);
            if (!memcmp(next.state.hands, deal.state.hands, sizeof deal.state.hands))
                continue;
            set_fit(decision, &next);
            if (accepts(next.prior + next.fit - deal.prior - deal.fit, &decision->seed))
                deal = next;
        }
        add_work(decision->bot, 60 * STEPS);
        deals[d] = deal;
        deals[d].number = d;
        deals[d].preference =
            deal.fit + belief_in(&head, hidden_of_next(history, &deal.state));
    }
}

/* Returns the actor's head after the bidding, or no beliefs if there was none. */
static Head head_after_bids(Decision *decision, const Deal *deal)
{
    History history = decision->past->history;
    State state = first_state(decision, deal);
    if (!history.hands[0].answers)
        return (Head){.values = {0}};
    history.phase = DECLARING;
    decision->bot->undealt = deal->undealt;
    run_actor(decision->bot, decision->networks, &state, &history, NULL, 0,
              &decision->run, NULL);
    return decision->run.head;
}

/* Returns the logarithm of the chance of a past move. */
static int32_t likelihood(Decision *decision, const PastTurn *turn, const Deal *deal)
{
    Bot *bot = decision->bot;
    State state = past_state(turn, deal);
    if (!list_options(bot, &state, MAX_CHOICES) || bot->option_count == 1)
        return 0;
    int made = 0, count = bot->option_count;
    while (made < count && (bot->options[made].cards != turn->option.cards ||
                            bot->options[made].group != turn->option.group))
        made++;
    if (going_out(bot, &state) >= 0)
        return log_of(LEAST_CHANCE);
    bot->options[made] = turn->option;
    count += made == count;
    run_actor(bot, decision->networks, &state, &turn->history, bot->options, count,
              &decision->run, decision->scored);
    to_log_chances(decision->scored, count);
    int32_t chance = exp_of(decision->scored[made].scores[PREFERENCE]);
    return log_of(Py_MIN(chance + LEAST_CHANCE, CERTAIN));
}

/* Returns the logarithm of a deal's weight, but stops early if it is below `least`. */
static int32_t log_weight(Decision *decision, const Head *bids, const Deal *deal,
                          int32_t least)
{
    const State *state = &deal->state, first = first_state(decision, deal);
    int32_t of_bids = belief_in(bids, hidden_of_next(&decision->past->history, &first));
    int32_t total = of_bids / 100 * POWER - deal->preference / 100 * PREFERENCE_POWER;
    decision->bot->undealt = deal->undealt;
    for (Py_ssize_t i = decision->past_count - 1; i >= 0 && total >= least; i--) {
        const PastTurn *turn = &decision->past[i];
        int hand = turn->state.turn;
        if (hand != state->turn && !decision->history.hands[hand].is_open)
            total += likelihood(decision, turn, deal) * POWER / 100;
    }
    return total;
}

static int heavier_first(const void *first, const void *second)
{
    const Deal *a = first, *b = second;
    return a->weight != b->weight ? b->weight - a->weight : a->number - b->number;
}

int weigh_deals(Decision *decision, Deal *deals, int drawn, int count, long long work)
{
    int32_t highest = INT32_MIN / 2;
    Head bids = head_after_bids(decision, deals);
    int weighed = 0, kept = 0;
    do {
        if (weighed >= drawn)
            draw_deals(decision, deals, weighed, weighed + 1);
        deals[weighed].weight =
            log_weight(decision, &bids, &deals[weighed], highest - NEGLIGIBLE);
        highest = Py_MAX(highest, deals[weighed].weight);
    } while (++weighed < count && may_work(decision->bot, work));
    for (int i = 0; i < weighed; i++)
        if (deals[i].weight >= highest - NEGLIGIBLE) {
            deals[kept] = deals[i];
            deals[kept].weight = exp_of(deals[kept].weight - highest);
            kept++;
        }
    qsort(deals, (size_t)kept, sizeof *deals, heavier_first);
    return kept;
}
