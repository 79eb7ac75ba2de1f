/* The cut for wins by waiting. waiting.c has the proof. */
#pragma once

#include "quick_wins.h"

/* Whether a side wins by passing until its opponents make a play that lets it in. */
bool wins_by_waiting(const Problem *problem, const Node *node,
                     const QuickWins *const wins[SEATS], int side);
