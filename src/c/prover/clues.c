/* What the guide is told about a node, and what is made of its answer. */
#include "guide.h"

extern float TUNE[16];

static inline int at_most(int number, int most)
{
    return number < most ? number : most;
}

/* How many ranks there are from a floor up, as 0, 1, 2, 3, a few or many. */
static inline int how_many(unsigned ranks, int floor)
{
    static const uint8_t steps[RANKS + 1] = {0, 1, 2, 3, 4, 4, 5, 5,
                                             5, 5, 5, 5, 5, 5, 5, 5};
    return steps[count_bits(ranks >> floor)];
}

/* How many plays of a split lie under a rank, and how many over it, in 12 steps. */
static inline int match_of(unsigned split_tops, int rank)
{
    return 3 * at_most(count_bits(split_tops & ((1u << rank) - 1)), 3) +
           at_most(count_bits(split_tops >> rank >> 1), 2);
}

/* Who holds each rank that is left, counted from the top. */
static inline uint16_t *add_ranks(const Node *node, uint16_t *next)
{
    static const uint8_t for_two[] = {0, 1, 3, 6, 10}, for_three[] = {0, 1, 4, 10, 20};
    Counts one = node->hands[0]->cards, two = one + node->hands[1]->cards;
    Counts three = two + node->hands[2]->cards, left = present(three);
    for (int place = size_of(left); place--; left &= left - 1) {
        int rank = lowest_bit(left) / 4;
        *next++ = (uint16_t)(RANK_CLUES + place * HOLDINGS + count_of(one, rank) +
                             for_two[count_of(two, rank)] +
                             for_three[count_of(three, rank)]);
    }
    return next;
}

/* How many answers a hand has in this round, and how many of them are in its split. */
static inline int round_clue(const Node *node, int seat)
{
    const Part *hand = node->hands[seat];
    int sort, fitting = 0;
    if (node->family <= PAIR) {
        sort = node->family;
        fitting = count_bits(hand->split_tops[sort] >> node->floor);
    } else {
        sort = node->family == BOMBS ? 3 : 2;
        for (int i = 0; i < hand->split_count; i++)
            fitting += hand->split[i].family == node->family &&
                       hand->split[i].rank >= node->floor;
    }
    int answers = how_many(hand->tops[node->family], node->floor);
    return ROUND_CLUES + ((seat * 4 + sort) * 6 + answers) * 3 + at_most(fitting, 2);
}

/* For each play of a hand's split: at how many ranks each other hand can beat it. For a
 * single or a pair, also how it compares with those of their splits. */
static inline uint16_t *add_split(const Setting *setting, const Node *node, int seat,
                                  uint16_t *next)
{
    const Part *hand = node->hands[seat], *second = node->hands[seat_after(seat)];
    const Part *third = node->hands[seat_after(seat_after(seat))];
    for (int i = 0; i < hand->split_count; i++) {
        int family = hand->split[i].family, rank = hand->split[i].rank;
        int sort = setting->seats[seat].sorts[family];
        *next++ = (uint16_t)(BEATEN_CLUES + (seat * SORTS + sort) * 36 +
                             6 * how_many(second->tops[family], rank + 1) +
                             how_many(third->tops[family], rank + 1));
        *next = (uint16_t)(MATCH_CLUES + (seat * 2 + sort) * 144 +
                           12 * match_of(second->split_tops[sort & 1], rank) +
                           match_of(third->split_tops[sort & 1], rank));
        next += sort <= PAIR;
    }
    return next;
}

int list_clues(const Setting *setting, const Node *node, uint16_t clues[MOST_CLUES])
{
    bool follows = node->family != FREE_LEAD;
    clues[0] = (uint16_t)(STAGE_CLUES + 3 * node->turn + follows + node->passes);
    uint16_t *next = add_ranks(node, clues + 1);
    for (int seat = 0; seat < SEATS; seat++) {
        const Part *hand = node->hands[seat];
        *next++ = (uint16_t)(SIZE_CLUES + seat * (LARGEST_HAND + 1) + hand->size);
        *next++ = (uint16_t)(PLAYS_CLUES + seat * (MOST_IN_SPLIT + 1) +
                             at_most(hand->plays, MOST_IN_SPLIT));
        if (follows)
            *next++ = (uint16_t)round_clue(node, seat);
        next = add_split(setting, node, seat, next);
    }
    return (int)(next - clues);
}

/* A float's bits are nearly its logarithm, which is near enough. */

#define BITS_OF_ONE 0x3F800000
#define ONE_DOUBLING 0x800000

static inline float rough_power(float exponent)
{
    exponent = exponent < 0 ? 0 : exponent < 50 ? exponent : 50;
    int32_t bits = BITS_OF_ONE + (int32_t)(exponent * ONE_DOUBLING);
    float power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* log2(1 + 2^x), which for odds of 2^x against is minus the logarithm of the chance. */
static inline float surprise(float x)
{
    return x < -3 ? 0 : x > 3 ? x : (x + 3) * (x + 3) / 12;
}

Efforts guess_efforts(const Guide *guide, Network *network, const Setting *setting,
                      const Node *node)
{
    uint16_t clues[MOST_CLUES + 1];
    int32_t outputs[OUTPUTS];
    network(guide, clues, list_clues(setting, node, clues), outputs);
    float odds = (float)outputs[0] / 2048;
    Efforts efforts;
    for (int side = 0; side < 2; side++)
        efforts.of[side] = rough_power(TUNE[0] * (float)outputs[1 + side] / 2048 +
                                       TUNE[1] * surprise(side ? odds : -odds));
    return efforts;
}
