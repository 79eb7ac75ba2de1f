#include "net_features.h"

/* Maps a number of ranks to six levels: 0, 1, 2, 3, a few and many. */
static const uint8_t STEPS[RANKS + 1] = {0, 1, 2, 3, 4, 4, 5, 5,
                                         5, 5, 5, 5, 5, 5, 5, 5};

static inline int how_many(unsigned ranks, int min_rank)
{
    return STEPS[count_bits(ranks >> min_rank)];
}

/* For singles and for pairs: a digit for each rank, with how many are above it. */
typedef struct {
    uint64_t of[PAIR + 1];
} Higher;

static inline Higher higher_in(Counts cards)
{
    Higher higher;
    for (int category = SINGLE; category <= PAIR; category++) {
        uint64_t up_to = present(category ? cards & 6 * ONES : cards) * ONES;
        higher.of[category] = (up_to >> 4 * (RANKS - 1) & 15) * ONES - up_to;
    }
    return higher;
}

/* Adds who holds each remaining rank. The ranks are counted from the top. */
static inline uint16_t *add_ranks(const Node *node, uint16_t *next)
{
    static const uint8_t for_two[] = {0, 1, 3, 6, 10}, for_three[] = {0, 1, 4, 10, 20};
    Counts one = node->hands[0]->cards, two = one + node->hands[1]->cards;
    Counts three = two + node->hands[2]->cards, left = present(three);
    for (int place = size_of(left); place--; left &= left - 1) {
        int rank = lowest_rank(left);
        *next++ =
            (uint16_t)(RANK_BASE + place * HOLDINGS + count_of(one, rank) +
                       for_two[count_of(two, rank)] + for_three[count_of(three, rank)]);
    }
    return next;
}

/* How many answers a hand has in this round, and how many of them are in its split. */
static inline int round_feature(const Node *node, int seat)
{
    const SubHand *hand = node->hands[seat];
    int category, fitting = 0;
    if (node->family <= PAIR) {
        category = node->family;
        fitting = count_bits(hand->split.small[category] >> node->min_rank);
    } else {
        category = node->family == BOMBS ? 3 : 2;
        for (int i = 0; i < hand->split.large_count; i++)
            fitting += hand->split.large[i].family == node->family &&
                       hand->split.large[i].rank >= node->min_rank;
    }
    int answers = how_many(hand->tops[node->family], node->min_rank);
    return ROUND_BASE + ((seat * 4 + category) * 6 + answers) * 3 + min_int(fitting, 2);
}

/* For each play in a hand's split, adds at how many ranks each other hand beats it. For
 * a single or a pair, it also adds how the play compares with their splits. */
static inline uint16_t *add_split(const Problem *problem, const Node *node, int seat,
                                  const Higher higher[SEATS], uint16_t *next)
{
    const SubHand *hand = node->hands[seat], *second = node->hands[seat_after(seat)];
    const SubHand *third = node->hands[seat_after(seat_after(seat))];
    const Higher *seconds = &higher[seat_after(seat)];
    const Higher *thirds = &higher[seat_after(seat_after(seat))];
    const Split *split = &hand->split;
    for (uint32_t left = split->small[SINGLE] | (uint32_t)split->small[PAIR] << 16;
         left; left &= left - 1) {
        int category = lowest_bit(left) / 16, rank = lowest_bit(left) % 16;
        *next++ = (uint16_t)(BEATEN_BASE + (seat * CATEGORIES + category) * 36 +
                             6 * STEPS[count_of(seconds->of[category], rank)] +
                             STEPS[count_of(thirds->of[category], rank)]);
        *next++ = (uint16_t)(MATCH_BASE + (seat * 2 + category) * 144 +
                             12 * count_of(second->matches[category], rank) +
                             count_of(third->matches[category], rank));
    }
    for (int i = 0; i < split->large_count; i++) {
        int family = split->large[i].family, rank = split->large[i].rank;
        int category = problem->seats[seat].categories[family];
        *next++ = (uint16_t)(BEATEN_BASE + (seat * CATEGORIES + category) * 36 +
                             6 * how_many(second->tops[family], rank + 1) +
                             how_many(third->tops[family], rank + 1));
    }
    return next;
}

int list_features(const Problem *problem, const Node *node,
                  uint16_t features[MAX_ACTIVE_FEATURES])
{
    bool follows = node->family != FREE_LEAD;
    features[0] = (uint16_t)(STAGE_BASE + 3 * node->turn + follows + node->passes);
    uint16_t *next = add_ranks(node, features + 1);
    Higher higher[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        higher[seat] = higher_in(node->hands[seat]->cards);
    for (int seat = 0; seat < SEATS; seat++) {
        const SubHand *hand = node->hands[seat];
        *next++ = (uint16_t)(SIZE_BASE + seat * (MAX_HAND_SIZE + 1) + hand->size);
        *next++ = (uint16_t)(PLAYS_BASE + seat * (MAX_PLAYS + 1) +
                             min_int(hand->plays, MAX_PLAYS));
        if (follows)
            *next++ = (uint16_t)round_feature(node, seat);
        next = add_split(problem, node, seat, higher, next);
    }
    return (int)(next - features);
}
