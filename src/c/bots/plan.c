/* Splitting a hand into the pieces that cost least in all. */
#include "bot.h"

void prepare_plans(Bot *bot)
{
    const Table *table = bot->search.table;
    for (int place = table->group_count - 1; place >= 0; place--) {
        Counts body = table->bodies[place];
        int rank = table->top_ranks[place], size = table->sizes[place];
        if (place + 1 < table->group_count &&
            table->families[place + 1] == table->families[place])
            bot->rivals[place] = (uint16_t)(bot->rivals[place + 1] << 1 | 1);
        if (size != size_of(body))
            continue;
        if (size != count_of(body, rank)) {
            add_group(&bot->runs, place);
            continue;
        }
        bot->lots[rank][size] = (uint16_t)place;
        bot->lot_costs[rank][size] = bot->shapes[place].cost;
    }
}

static inline int cost_of_lots(const Bot *bot, Counts cards)
{
    int cost = 0;
    for (Counts ranks = present(cards); ranks; ranks &= ranks - 1) {
        int rank = lowest_bit(ranks) / 4;
        cost += bot->lot_costs[rank][count_of(cards, rank)];
    }
    return cost;
}

static Plan work_out(Bot *bot, Counts hand);

static inline Plan recall(Bot *bot, Counts hand)
{
    /* A slot that was never filled is right for the empty hand. */
    Plan *slot = &bot->plans[(hand * GOLDEN >> 32) % REMEMBERED_PLANS];
    if (slot->hand != hand)
        *slot = work_out(bot, hand);
    return *slot;
}

/* The lowest rank that can start a run either starts none, or starts one of them. */
static Plan work_out(Bot *bot, Counts hand)
{
    const Table *table = bot->search.table;
    GroupSet runs = bodies_in(table, hand);
    intersect(&runs, &bot->runs);
    Counts covered = 0;
    FOR_EACH_GROUP (run, runs)
        covered |= present(table->bodies[run]);
    search_spend(&bot->search, 50);
    if (!covered || bot->search.status != RUNNING)
        return (Plan){hand, hand, cost_of_lots(bot, hand), {0}};
    /* The ranks that are in no run are lots, whatever becomes of the others. */
    Counts lots = hand & ~(15 * covered);
    Counts first = (Counts)15 << lowest_bit(covered);
    Plan best = recall(bot, hand - lots - (hand & first));
    best.loose += hand & first;
    best.cost += cost_of_lots(bot, hand & first);
    FOR_EACH_GROUP (run, runs) {
        if (!(table->bodies[run] & first))
            continue;
        Plan plan = recall(bot, hand - lots - table->bodies[run]);
        plan.cost += bot->shapes[run].cost;
        if (plan.cost >= best.cost || plan.runs[MOST_RUNS - 1])
            continue;
        for (int i = MOST_RUNS - 1; i; i--)
            plan.runs[i] = plan.runs[i - 1];
        plan.runs[0] = (uint16_t)(run + 1);
        best = plan;
    }
    best.hand = hand;
    best.loose += lots;
    best.cost += cost_of_lots(bot, lots);
    return best;
}

Plan plan_for(Bot *bot, Counts hand)
{
    return recall(bot, hand & ~bot->wild);
}
