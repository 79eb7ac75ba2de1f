/* Expanding a node: listing its children, except those that a cut decides. */
#pragma once

#include "quick_wins.h"
#include "shared.h"

typedef struct {
    Node node;
    const SeatMove *move; /* the move that leads here; NULL for the pass */
    uint64_t key;
    ProofNumbers numbers;
    float work;       /* how many nodes have been expanded below it */
    bool is_unlikely; /* see swaps.h */
    bool has_numbers;
    uint16_t visits;
} Child;

/* Each node pushes its children, and pops them when it is left. */
typedef struct {
    Child *items;
    size_t count, capacity;
    bool is_out_of_memory;
} ChildStack;

/* Pushes the children of a node, except those that surely lose, and returns NO_SIDE. If
 * the node is decided without a search, it pushes none and returns the winning side.
 *
 * `winning` is NULL except at the root. There it is set if the side to move wins. Only
 * a node that `is_new` is tested for a win by waiting, as a second test would fail too.
 */
int push_children(const Dfpn *dfpn, ChildStack *stack, QuickWinCache *cache,
                  const Node *node, bool is_new, const SeatMove **winning);
