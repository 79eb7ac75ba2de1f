/* A position in the card play, in the form that df-pn uses.
 *
 * This repeats the order of turns of core/state.h. The tests that compare the solver
 * with plain minimax check it. With two hands, the third seat is empty and always
 * passes.
 */
#pragma once

#include "../search/cuts.h"
#include "subhands.h"

enum { LANDLORD_SEAT, DOWN_SEAT, UP_SEAT };
enum { LANDLORD_SIDE, PEASANT_SIDE, NO_SIDE };

#define FREE_LEAD FAMILIES /* in place of the family to answer */

typedef struct {
    const SubHand *hands[SEATS];
    uint8_t turn, passes;
    uint8_t family, min_rank; /* an answer of this family needs at least this rank */
} Node;

/* What stays the same all through a search. */
typedef struct {
    Seat seats[SEATS];
    int landlord_bits; /* that the number of any of its parts fits in */
    unsigned cuts;
} Problem;

static inline int side_of(int seat)
{
    return seat != LANDLORD_SEAT;
}

static inline int seat_after(int seat)
{
    return seat == UP_SEAT ? LANDLORD_SEAT : seat + 1;
}

/* The fewest plays in which one of a seat's opponents could go out. */
static inline int plays_against(const Node *node, int seat)
{
    if (seat != LANDLORD_SEAT)
        return node->hands[LANDLORD_SEAT]->plays;
    int down = node->hands[DOWN_SEAT]->plays, up = node->hands[UP_SEAT]->plays;
    return up && up < down ? up : down;
}

static inline bool can_answer(const SubHand *hand, int family, int min_rank)
{
    return hand->tops[family] >> min_rank || (family != BOMBS && hand->tops[BOMBS]);
}

static inline void node_pass(Node *node)
{
    node->turn = (uint8_t)seat_after(node->turn);
    if (++node->passes == SEATS - 1) {
        node->family = FREE_LEAD;
        node->passes = node->min_rank = 0;
    }
}

static inline void pass_while_forced(Node *node)
{
    while (node->family != FREE_LEAD &&
           !can_answer(node->hands[node->turn], node->family, node->min_rank))
        node_pass(node);
}

static inline uint32_t subhand_number(const Problem *problem, const Node *node,
                                      int seat)
{
    return (uint32_t)(node->hands[seat] - problem->seats[seat].subhands);
}

/* A number that no other node of the search has. It is never 0, and fits in 63 bits:
 * one rank multiplies the choices of three parts by at most 3 * 2 * 2, and a joker by
 * 2, which comes to 48.7 bits. The round takes 13, and the landlord's bits waste
 * under 1. */
static inline uint64_t key_of(const Problem *problem, const Node *node)
{
    uint64_t key = subhand_number(problem, node, DOWN_SEAT);
    key = key * problem->seats[UP_SEAT].subhand_count +
          subhand_number(problem, node, UP_SEAT);
    unsigned turn = 2u * node->turn + node->passes;
    key = key << 13 | turn << 10 | (unsigned)node->family << 4 | node->min_rank;
    return key << problem->landlord_bits | subhand_number(problem, node, LANDLORD_SEAT);
}
