/* Guessing the hidden cards from how the others have played.
 *
 * Deals come from a random walk that swaps hidden cards. It prefers deals that agree
 * with the actor's beliefs, and in which the others' plays did not break their plans.
 * For example, someone who has played a single 5 seldom has 34679 left.
 *
 * Each deal is then weighted by how likely the actor, holding those cards, would have
 * been to make the moves that the others made. That is far slower than a step of the
 * walk. Other players differ from the actor. So no move counts as impossible, and the
 * weights are flattened. The bids count by the beliefs that the actor had after them.
 */
#pragma once

#include "decision.h"

typedef struct {
    State state;
    Counts undealt;
    int32_t fit, prior; /* see set_fit */
    int32_t preference; /* the logarithm of how much the walk favours it */
    int32_t weight;     /* at most CERTAIN */
    int number;         /* in the order of drawing */
} Deal;

/* Draws the deals from `first` up to `end`, each from the one before it. */
void draw_deals(Decision *decision, Deal *deals, int first, int end);
/* Weighs up to `count` deals, until the bot's work reaches a limit. It draws those
 * after the first `drawn`. Sorts them with the heaviest first, and returns how many
 * have a weight that matters. */
int weigh_deals(Decision *decision, Deal *deals, int drawn, int count, long long work);
