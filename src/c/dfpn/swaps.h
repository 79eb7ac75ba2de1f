/* The cut that skips a play if lower cards would do as well. swaps.c has the proof. */
#pragma once

#include "node.h"

/* An UNLIKELY play would be NEEDLESS if the mover had no partner. It is tried last. */
typedef enum { NEEDED, UNLIKELY, NEEDLESS } Need;

/* `left` is the mover's hand after the play. */
Need need_for(const Problem *problem, const Node *node, const SeatMove *move,
              const SubHand *left);
