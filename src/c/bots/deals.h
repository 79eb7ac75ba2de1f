/* Sampling deals of the hidden cards that agree with how the others have played.
 *
 * A past turn has a *penalty* if the policy, holding the sampled hand, would have
 * chosen another move. The weight of a deal is about 2 ** (-total penalty / HALVING).
 * Deals are sampled by the Metropolis method: swap some cards between two piles, and
 * then accept or undo the swap. Most swaps are bad, so a swap is undone as soon as it
 * looks hopeless.
 */
#pragma once

#include "bot.h"

PyObject *bot_deals(PyObject *module, PyObject *args);
