/* Canonical keys: renumbering the ranks, so that equivalent positions share one key.
 *
 * For example, 3 4 against 5 is the same game as 6 9 against K. Two adjacent ranks are
 * *linked* if some hand holds a body that has both, such as a straight. A rank with no
 * link is *unlinked*. Hands only shrink, so an unlinked rank stays unlinked.
 *
 * All of this relies on one property of the move table, which the tests check against
 * plain minimax. The moves of a hand, and which of them beat which, depend only on the
 * order of the remaining ranks and on their links. They do not depend on which ranks
 * those are. A rule such as "no 2s as kickers" would break this.
 */
#pragma once

#include "../search/memo.h"

#define KEY_VALUE_BITS 9 /* at the bottom of a key, for the memo's value */

/* With four hands or two decks, a key has no room for all ranks. The rest then go in an
 * overflow, for which the solver finds a short name to add to the key. */
#define OVERFLOW_ID_BITS 37

typedef struct {
    Key key; /* equal for positions that differ only in what their ranks are called */
    Key overflow; /* zeros if there is none; else its low bits are free for the name */
    /* Those of the mover's ranks that have a twin: a lower rank of which it holds as
     * many, where neither is linked in its own hand. */
    Counts twinned;
    Counts alike; /* those of them that nothing can tell from their twin */
    uint8_t twin[RANKS];
} Canonical;

/* Bit r of `links[i]` says that hand i links ranks r and r + 1. Unless it `renumbers`,
 * every rank counts as left and as linked, so that the key is one position's alone. */
void canonical_init(Canonical *canonical, const MoveTable *table, const State *state,
                    const unsigned links[MAX_HANDS], bool renumbers);

/* A wild card can stand for a rank that is not left, so then ranks keep their numbers.
 * This key is for up to three hands from one deck, and is never that of an outline. */
Key exact_key(const State *state);

static inline void canonical_add_id(Canonical *canonical, uint64_t name)
{
    canonical->key.first |= name << (63 - OVERFLOW_ID_BITS);
}

/* Whether a move with lower cards, which is also legal, is at least as good. */
bool is_redundant(const Canonical *canonical, const MoveTable *table,
                  const State *state, const Entry *entry);
