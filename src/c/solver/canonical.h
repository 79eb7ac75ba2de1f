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

#define KEY_VALUE_BITS 9 /* the low bits of a key, left free for a memo's value */

/* With four hands or two decks, the ranks do not all fit in a key. The rest go in an
 * *overflow*. The search gives each overflow a short id, and adds that id to the
 * key. */
#define OVERFLOW_ID_BITS 37

typedef struct {
    Key key;      /* the same for positions that differ only by renumbering */
    Key overflow; /* all zero if there is none */
    /* The mover's ranks that have a *twin*. A twin is a lower rank of which the mover
     * has the same number of cards, where neither rank is linked in the mover's
     * hand. */
    Counts twinned;
    Counts alike; /* those of them that can trade places with their twin */
    uint8_t twin[RANKS];
} Canonical;

/* Bit r of `links[i]` means that hand i links ranks r and r + 1. If `renumbers` is
 * false, every rank counts as present and linked, so no two positions share a key. */
void canonical_init(Canonical *canonical, const MoveTable *table, const State *state,
                    const unsigned links[MAX_HANDS], bool renumbers);

/* The key of a state with wild cards, for up to three hands from one deck. Its ranks
 * are not renumbered, because a wild card can stand for a rank that nobody holds. It
 * never equals a canonical key. */
Key exact_key(const State *state);

static inline void canonical_add_id(Canonical *canonical, uint64_t name)
{
    canonical->key.first |= name << (63 - OVERFLOW_ID_BITS);
}

/* Whether another legal move, with lower cards, is at least as good as this one. */
bool is_redundant(const Canonical *canonical, const MoveTable *table,
                  const State *state, const Entry *entry);
