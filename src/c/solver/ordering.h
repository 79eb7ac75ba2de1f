/* Move ordering for the endgame search, and the cached facts about hands that it uses.
 * The order changes only the speed. Its weights were tuned on random positions. */
#pragma once

#include "../search/memo.h"

/* Facts about one hand that do not depend on the other hands. */
typedef struct {
    unsigned links; /* bit r: the hand holds a body that has both ranks r and r + 1 */
    int plays;      /* an estimate of how many moves use up the hand */
} Profile;

Profile profile_of(Search *search, Memo *profiles, Counts hand);

/* These sort a hand's plays, which are on the stack from index `first` on. */
void order_plays(Search *search, Memo *profiles, Counts hand, size_t first);
void order_wild_plays(Search *search, Memo *profiles, Counts hand, size_t first);
