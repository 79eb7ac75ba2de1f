/* Splitting a hand into the pieces that cost least in all. */
#include "bot.h"

void prepare_plans(Bot *bot)
{
    const MoveTable *table = bot->search.table;
    for (int index = table->group_count - 1; index >= 0; index--) {
        Counts body = table->bodies[index];
        int rank = table->top_ranks[index], size = table->sizes[index];
        if (index + 1 < table->group_count &&
            table->families[index + 1] == table->families[index])
            bot->rivals[index] = (uint16_t)(bot->rivals[index + 1] << 1 | 1);
        if (size != size_of(body))
            continue;
        if (size != count_of(body, rank)) {
            add_group(&bot->chains, index);
            continue;
        }
        bot->sets[rank][size] = (uint16_t)index;
        bot->set_costs[rank][size] = bot->shapes[index].cost;
    }
}

static inline int cost_of_sets(const Bot *bot, Counts cards)
{
    int cost = 0;
    for (Counts ranks = present(cards); ranks; ranks &= ranks - 1) {
        int rank = lowest_bit(ranks) / 4;
        cost += bot->set_costs[rank][count_of(cards, rank)];
    }
    return cost;
}

static Plan compute_plan(Bot *bot, Counts hand);

static inline Plan cached_plan(Bot *bot, Counts hand)
{
    /* A slot that was never filled is right for the empty hand. */
    Plan *slot = &bot->plans[(hand * GOLDEN_RATIO >> 32) % PLAN_CACHE_SIZE];
    if (slot->hand != hand)
        *slot = compute_plan(bot, hand);
    return *slot;
}

/* The lowest rank that can start a run either starts none, or starts one of them. */
static Plan compute_plan(Bot *bot, Counts hand)
{
    const MoveTable *table = bot->search.table;
    GroupSet chains = bodies_in(table, hand);
    intersect(&chains, &bot->chains);
    Counts covered = 0;
    FOR_EACH_GROUP (chain, chains)
        covered |= present(table->bodies[chain]);
    search_add_work(&bot->search, 50);
    if (!covered || bot->search.status != RUNNING)
        return (Plan){hand, hand, cost_of_sets(bot, hand), {0}};
    /* The ranks that are in no run are lots, whatever becomes of the others. */
    Counts sets = hand & ~(15 * covered);
    Counts first = (Counts)15 << lowest_bit(covered);
    Plan best = cached_plan(bot, hand - sets - (hand & first));
    best.unchained += hand & first;
    best.cost += cost_of_sets(bot, hand & first);
    FOR_EACH_GROUP (chain, chains) {
        if (!(table->bodies[chain] & first))
            continue;
        Plan plan = cached_plan(bot, hand - sets - table->bodies[chain]);
        plan.cost += bot->shapes[chain].cost;
        if (plan.cost >= best.cost || plan.chains[MAX_CHAINS - 1])
            continue;
        for (int i = MAX_CHAINS - 1; i; i--)
            plan.chains[i] = plan.chains[i - 1];
        plan.chains[0] = (uint16_t)(chain + 1);
        best = plan;
    }
    best.hand = hand;
    best.unchained += sets;
    best.cost += cost_of_sets(bot, sets);
    return best;
}

Plan plan_for(Bot *bot, Counts hand)
{
    return cached_plan(bot, hand & ~bot->wild);
}
