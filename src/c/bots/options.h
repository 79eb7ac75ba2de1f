/* The *options* of a turn: the pass, and one play of each group. That play has the
 * kickers whose loss harms the plan least. */
#pragma once

#include "bot.h"

/* Fills bot->options in the order of legal_moves. False means the search stopped. */
bool list_options(Bot *bot, const State *state);
PyObject *bot_options(PyObject *module, PyObject *turn);
