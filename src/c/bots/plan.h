/* A *plan* splits a hand into *pieces*, at the lowest total cost. A piece is a *chain*,
 * which spans several ranks, or a *set*, which is all remaining cards of one rank. The
 * costs come from bots/_costs.py. */
#pragma once

#include "../base/random.h"
#include "../search/search.h"

/* What Python says about each group of a table. */
typedef struct {
    int16_t kind;    /* below PASS_KIND */
    int16_t cost;    /* of having its body as a piece */
    int16_t carries; /* how many singles or pairs that piece can take along */
    int16_t is_bomb;
} Shape;

#define MAX_CHAINS 6

typedef struct {
    Counts hand;
    Counts unchained; /* the lots */
    int32_t cost;
    uint16_t chains[MAX_CHAINS]; /* each a group plus 1, and then zeros */
} Plan;

#define PLAN_CACHE_SIZE 4096

/* What planning needs to know about a table, and a cache of plans. */
typedef struct {
    Search *search;
    const Shape *shapes;
    GroupSet chains;
    uint16_t sets[RANKS][MAX_OF_A_RANK + 1]; /* the group, by rank and size */
    int16_t set_costs[RANKS][MAX_OF_A_RANK + 1];
    uint16_t
        rivals[MAX_GROUPS]; /* bit i: the group i + 1 later is in the same family */
    Plan cache[PLAN_CACHE_SIZE];
} Plans;

/* `plans` must start as zeros. */
void prepare_plans(Plans *plans, Search *search, const Shape *shapes);
Plan compute_plan(Plans *plans, Counts hand);

static inline Plan best_plan(Plans *plans, Counts hand)
{
    /* A slot that was never filled is right for the empty hand. */
    Plan *slot = &plans->cache[(hand * GOLDEN_RATIO >> 32) % PLAN_CACHE_SIZE];
    if (slot->hand != hand)
        *slot = compute_plan(plans, hand);
    return *slot;
}
