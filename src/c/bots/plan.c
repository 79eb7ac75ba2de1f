#include "plan.h"

void prepare_plans(Plans *plans, Search *search, const Shape *shapes)
{
    plans->search = search;
    plans->shapes = shapes;
    const MoveTable *table = plans->search->table;
    for (int index = table->group_count - 1; index >= 0; index--) {
        Counts body = table->bodies[index];
        int rank = table->top_ranks[index], size = table->sizes[index];
        if (index + 1 < table->group_count &&
            table->families[index + 1] == table->families[index])
            plans->rivals[index] = (uint16_t)(plans->rivals[index + 1] << 1 | 1);
        if (size != size_of(body))
            continue;
        if (size != count_of(body, rank)) {
            add_group(&plans->chains, index);
            continue;
        }
        plans->sets[rank][size] = (uint16_t)index;
        plans->set_costs[rank][size] = plans->shapes[index].cost;
    }
}

static inline int cost_of_sets(const Plans *plans, Counts cards)
{
    int cost = 0;
    for (Counts ranks = present(cards); ranks; ranks &= ranks - 1) {
        int rank = lowest_rank(ranks);
        cost += plans->set_costs[rank][count_of(cards, rank)];
    }
    return cost;
}

/* Takes the lowest rank that is in some chain. It is a set, or it starts a chain. */
Plan compute_plan(Plans *plans, Counts hand)
{
    const MoveTable *table = plans->search->table;
    GroupSet chains = bodies_in(table, hand);
    intersect(&chains, &plans->chains);
    Counts covered = 0;
    FOR_EACH_GROUP (chain, chains)
        covered |= present(table->bodies[chain]);
    search_add_work(plans->search, 50);
    if (!covered || plans->search->status != RUNNING)
        return (Plan){hand, hand, cost_of_sets(plans, hand), {0}};
    /* The ranks that are in no chain are sets in every plan. */
    Counts sets = hand & ~(15 * covered);
    Counts first = (Counts)15 << lowest_bit(covered);
    Plan best = best_plan(plans, hand - sets - (hand & first));
    best.unchained += hand & first;
    best.cost += cost_of_sets(plans, hand & first);
    FOR_EACH_GROUP (chain, chains) {
        if (!(table->bodies[chain] & first))
            continue;
        Plan plan = best_plan(plans, hand - sets - table->bodies[chain]);
        plan.cost += plans->shapes[chain].cost;
        if (plan.cost >= best.cost || plan.chains[MAX_CHAINS - 1])
            continue;
        for (int i = MAX_CHAINS - 1; i; i--)
            plan.chains[i] = plan.chains[i - 1];
        plan.chains[0] = (uint16_t)(chain + 1);
        best = plan;
    }
    best.hand = hand;
    best.unchained += sets;
    best.cost += cost_of_sets(plans, sets);
    return best;
}
