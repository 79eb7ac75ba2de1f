/* The endgame search: a depth-first minimax with a memo, which takes any position.
 *
 * It searches less than plain minimax in three ways. It merges equivalent positions and
 * moves (canonical.h), sees some wins without searching (safe_plays.h), and tries the
 * most promising moves first (ordering.h).
 */
#pragma once

#include "../search/memo.h"

typedef struct {
    unsigned cuts; /* see search/cuts.h */
    unsigned long long nodes;
    Memo results, profiles, overflow_ids;
    uint64_t id_count;
    Search search;
} Endgame;

/* Whether a state needs the wild table: some hand has a wild card, or the play to beat
 * is a bomb that only wild cards can make. */
static inline bool is_wild_state(const WildTable *wild, const State *state)
{
    Counts held = state->hands[0] | state->hands[1] | state->hands[2];
    return wild && (held & wild->wild || state->last >= MAX_GROUPS);
}

void endgame_init(Endgame *endgame, Py_ssize_t max_bytes);
void endgame_free(Endgame *endgame);

/* Whether hand 0 wins against the others with best play. If the side to move wins, and
 * `winning` is not NULL, it is set to a winning play. It must start as the pass. If the
 * search has stopped, the answer means nothing. */
bool landlord_wins(Endgame *endgame, State state, Play *winning);
