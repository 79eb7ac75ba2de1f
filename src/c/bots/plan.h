/* A *plan* splits a hand into *pieces*, at the lowest total cost. A piece is a *chain*,
 * which spans several ranks, or a *set*, which is all remaining cards of one rank. The
 * costs come from bots/_costs.py. */
#pragma once

#include "../base/random.h"
#include "../search/search.h"

/* The data that Python supplies for each group of a table. */
typedef struct {
    int16_t kind;    /* below PASS_KIND */
    int16_t cost;    /* the cost of its body as a piece */
    int16_t carries; /* how many kickers that piece can take */
    int16_t is_bomb;
} Shape;

#define MAX_CHAINS 6

typedef struct {
    Counts hand;
    Counts unchained; /* the cards that are in sets */
    int32_t cost;
    uint16_t chains[MAX_CHAINS]; /* each is a group plus 1; unused ones are 0 */
} Plan;

#define PLAN_CACHE_SIZE 4096

/* What planning needs to know about a table, and a cache of plans. */
typedef struct {
    Search *search;
    const Shape *shapes;
    GroupSet chains;
    uint16_t sets[RANKS][MAX_OF_A_RANK + 1]; /* the group, by rank and size */
    int16_t set_costs[RANKS][MAX_OF_A_RANK + 1];
    uint16_t rivals[MAX_GROUPS]; /* bit i: is group + i + 1 in the same family? */
    Plan cache[PLAN_CACHE_SIZE];
} Plans;

/* `plans` must start as zeros. */
void prepare_plans(Plans *plans, Search *search, const Shape *shapes);
Plan compute_plan(Plans *plans, Counts hand);

static inline Plan best_plan(Plans *plans, Counts hand)
{
    /* An unused slot is all zeros, which is the correct plan for the empty hand. */
    Plan *slot = &plans->cache[(hand * GOLDEN_RATIO >> 32) % PLAN_CACHE_SIZE];
    if (slot->hand != hand)
        *slot = compute_plan(plans, hand);
    return *slot;
}
