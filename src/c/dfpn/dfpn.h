/* Depth-first proof-number search (df-pn), for two or three hands from one deck. It can
 * solve a whole deal. Each file uses only those below it:
 *
 *   dfpn.c          memory and threads
 *   worker.h        the search of one thread
 *   children.h      the moves that are worth searching
 *   shared.h        what the threads share
 *   swaps.h         a cut: plays that use higher cards than they need to
 *   waiting.h       a cut: wins by passing until the opponents must give up the lead
 *   quick_wins.h    a cut: wins that need no search
 *   dominance.h     a cut: results that carry over to other cards of the landlord
 *   net.h           a network that estimates proof numbers, from net_features.h
 *   trans_table.h   the transposition table
 *   node.h          positions
 *   subhands.h      hands, with facts that are computed once for each
 *
 * Proof numbers and the net only choose where to search. A node is proved only by its
 * children, or by a cut whose proof is written beside it.
 */
#pragma once

#include "shared.h"

/* Returns the memory that df-pn needs apart from its transposition table, or 0 if it
 * does not support the state. The state must have no wild cards. */
size_t dfpn_bytes(const MoveTable *table, const State *state);
/* Returns NULL, with no exception, if there is not enough memory. */
Dfpn *dfpn_new(const Search *search, const State *state, const Net *net,
               const Kernels *kernels, unsigned cuts, size_t max_bytes);
void dfpn_free(Dfpn *dfpn);
/* Grows the tables if needed. Returns how many entries fit before the next growth. */
uint64_t dfpn_make_room(Dfpn *dfpn, Search *search);
/* Whether each hand of a state is a subhand of the one that dfpn_new was given. */
bool dfpn_covers(const Dfpn *dfpn, const State *state);
/* Returns whether the landlord wins, and adds to `nodes`. If the side to move wins,
 * `winning` is set to a winning move, which is NULL for the pass. */
bool dfpn_solve(Dfpn *dfpn, Search *search, const State *state, int threads,
                const Entry **winning, unsigned long long *nodes);
