/* A moment in the card play, as the prover holds it.
 *
 * This repeats the order of turns once more; the comparison with plain minimax holds it
 * to Python's. With two hands, the third seat is empty and always passes.
 */
#ifndef DOUDIZHU_NODE_H
#define DOUDIZHU_NODE_H

#include "../search/cuts.h"
#include "subhands.h"

enum { LANDLORD_SEAT, DOWN_SEAT, UP_SEAT };
enum { LANDLORD_SIDE, PEASANT_SIDE, NO_SIDE };

#define FREE_LEAD FAMILIES /* in place of the family to answer */

typedef struct {
    const Part *hands[SEATS];
    uint8_t turn, passes;
    uint8_t family, floor; /* an answer of this family needs at least this rank */
} Node;

/* What stays the same all through a search. */
typedef struct {
    Seat seats[SEATS];
    int landlord_bits; /* that the number of any of its parts fits in */
    unsigned cuts;
} Setting;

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

static inline bool can_answer(const Part *hand, int family, int floor)
{
    return hand->tops[family] >> floor || (family != BOMBS && hand->tops[BOMBS]);
}

static inline void node_pass(Node *node)
{
    node->turn = (uint8_t)seat_after(node->turn);
    if (++node->passes == SEATS - 1) {
        node->family = FREE_LEAD;
        node->passes = node->floor = 0;
    }
}

static inline void pass_while_forced(Node *node)
{
    while (node->family != FREE_LEAD &&
           !can_answer(node->hands[node->turn], node->family, node->floor))
        node_pass(node);
}

static inline uint32_t part_number(const Setting *setting, const Node *node, int seat)
{
    return (uint32_t)(node->hands[seat] - setting->seats[seat].parts);
}

/* A number that no other node of the search has. It is never 0, and fits in 63 bits:
 * one rank multiplies the choices of three parts by at most 3 * 2 * 2, and a joker by
 * 2, which comes to 48.7 bits. The round takes 13, and the landlord's bits waste
 * under 1. */
static inline uint64_t key_of(const Setting *setting, const Node *node)
{
    uint64_t key = part_number(setting, node, DOWN_SEAT);
    key =
        key * setting->seats[UP_SEAT].part_count + part_number(setting, node, UP_SEAT);
    unsigned turn = 2u * node->turn + node->passes;
    key = key << 13 | turn << 10 | (unsigned)node->family << 4 | node->floor;
    return key << setting->landlord_bits | part_number(setting, node, LANDLORD_SEAT);
}

#endif
