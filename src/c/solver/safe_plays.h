/* Quick wins for the endgame search.
 *
 * A play is *safe* if no opponent can answer it. Opponents only lose cards, and a
 * partner can pass, so a safe play keeps the lead. The player on lead has therefore won
 * if their hand splits into safe plays and one more play, which goes last. A handicap
 * does not change this: it can only let that player go out sooner, and the opponent
 * never gets to play.
 */
#pragma once

#include "../search/search.h"

/* Whether the player to move can win in that way. Their legal plays must be on the
 * stack from index `first` on. `wild` and `bodies` are as for search_push_legal. */
bool wins_by_safe_plays(Search *search, const WildTable *wild, const State *state,
                        const GroupSet *bodies, size_t first);
