/* The bots' policy, which chooses a move from what one player knows.
 *
 *   plan.h      splits a hand into pieces, at the lowest cost
 *   options.h   lists the moves that are worth rating
 *   features.h  describes the turn and each option
 *   rate.h      rates the options with a small network
 *   deals.h     samples the hidden cards
 *   rollouts.h  plays sampled deals to the end
 *
 * This file has the data of one call from Python. Everything is in integers, so every
 * machine and both back ends choose the same move.
 */
#pragma once

#include "../base/kernels.h"
#include "plan.h"
#include "weights.h"

#define MAX_HELD 40 /* cards in a hand; planning a larger one would be too slow */

/* A play, or the pass, which has no cards and the group LEAD. */
typedef struct {
    Counts cards;
    int group;
    const Entry *entry; /* NULL unless list_options made it */
} Option;

/* One call into the policy. It is too large for a small thread's stack. */
typedef struct {
    Search search;
    const Weights *weights;
    const Kernels *kernels;
    Counts undealt;
    Counts wild;    /* a mask of the wild ranks */
    long long work; /* a measure of time that is the same on every machine */
    int option_count;
    Option options[MAX_GROUPS + MAX_WILD_BOMBS + 1];
    Plans plans;
} Bot;

/* Plans leave the wild cards out. */
static inline Plan plan_for(Bot *bot, Counts hand)
{
    return best_plan(&bot->plans, hand & ~bot->wild);
}

static inline bool is_bomb(const Bot *bot, int group)
{
    return group >= MAX_GROUPS || (group != LEAD && bot->plans.shapes[group].is_bomb);
}

static inline void state_take(State *state, Option option)
{
    if (option.cards)
        state_play(state, option.cards, option.group);
    else
        state_pass(state);
}

static inline Counts draw_card(Counts cards, uint64_t *seed)
{
    int place = (int)random_below(seed, (uint32_t)size_of(cards)), rank = 0;
    while ((place -= count_of(cards, rank)) >= 0)
        rank++;
    return cards_of(rank, 1);
}

/* These need the GIL. NULL or false comes with an exception. */

/* Reads the tuple (table, state, live, forbidden, check, shapes, weights). `live` is
 * the cards that have not been played. On success, call bot_end. */
Bot *bot_begin(PyObject *module, PyObject *turn, State *state);
bool bot_end(Bot *bot);
/* Reads a tuple of (cards, group number) pairs, whose cards must all be in `held`. The
 * caller frees the result with PyMem_RawFree. */
Option *read_options(const Bot *bot, PyObject *tuple, Counts held);
