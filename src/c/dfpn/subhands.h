/* The subhands of each seat, with facts that are computed once for each.
 *
 * Hands only shrink, so every hand in a search is a *subhand* of a starting hand.
 * Subhands are numbered in a mixed radix. For the starting hand 3 44 555, a 3 counts 1,
 * a 4 counts 2 and a 5 counts 6. So 44 5 is number 10 of 24, and playing 44 subtracts 4
 * from the number of any subhand.
 *
 * This repeats the rule of what beats what with one deck: a play is answered by a
 * higher play of its family, or by a bomb. Bombs and the rocket are one family here.
 */
#pragma once

#include "../search/search.h"

#define SEATS 3
#define MAX_HAND_SIZE 20 /* cards in a hand */
#define FAMILIES 38
#define BOMBS (FAMILIES - 1)
#define MAX_LARGE 7 /* plays of a hand that are neither singles nor pairs */

typedef uint16_t RankSet; /* a bit for each rank */

/* How the guide tells plays apart. */
enum {
    SINGLE,
    PAIR,
    TRIO,
    TRIO_WITH_KICKERS,
    STRAIGHT,
    WIDE_CHAIN,
    OTHER_WITH_KICKERS,
    ANY_BOMB,
    CATEGORIES
};

/* A move that a seat's first hand holds. */
typedef struct {
    Counts cards, body;
    const Entry *entry;
    uint32_t step;   /* what it takes from the number of a part */
    RankSet chained; /* the ranks of its body, if there are several */
    uint8_t family, rank;
} SeatMove;

/* A good way to split a part into plays. It is for guesses, and proves nothing. */
typedef struct {
    RankSet small[PAIR + 1]; /* the ranks of its singles and of its pairs */
    int16_t cost;
    uint8_t large_count;
    struct {
        uint8_t family, rank;
    } large[MAX_LARGE]; /* its other plays */
} Split;

typedef struct { /* two cache lines */
    Counts cards;
    /* A digit for each rank: how many singles of the split are under it, up to 3, times
     * 3, plus how many are over it, up to 2. Then the same for pairs. */
    uint64_t matches[PAIR + 1];
    Split split;
    uint8_t size;
    uint8_t plays;          /* the fewest that use it up; 0 until it has been studied */
    bool is_restricted;     /* the rules forbid it a move of a family that they allow */
    RankSet chained;        /* the ranks that share the body of a play with another */
    RankSet tops[FAMILIES]; /* for each family, the ranks at which it has a play */
} SubHand;

typedef struct {
    Counts cards;
    uint32_t strides[RANKS]; /* of one card, in the number of a part */
    uint32_t subhand_count;
    SubHand *subhands;
    /* The cards of each move that hampers a part. */
    Counts *forbidden_moves;
    size_t forbidden_count;
    /* Its moves by family, and again by their lowest card. A list's run for f goes from
     * its start[f] up to its start[f + 1]. */
    SeatMove *by_family, *by_lowest;
    uint32_t family_start[FAMILIES + 1], lowest_start[RANKS + 1];
    uint8_t categories[FAMILIES];
} Seat;

/* Whether the table is one that parts can stand for. */
bool is_table_supported(const MoveTable *table);
size_t seat_bytes(Counts cards);
/* The search must have loaded the hand's groups and group 0. False is out of memory. */
bool seat_init(Seat *seat, const Search *search, Counts cards);
void seat_free(Seat *seat);
int family_of(const Search *search, int group);
uint32_t number_of(const Seat *seat, Counts cards);
void analyze_subhand(const Seat *seat, uint32_t number, Counts cards);

static inline const SubHand *subhand_at(const Seat *seat, uint32_t number, Counts cards)
{
    if (!seat->subhands[number].plays && number)
        analyze_subhand(seat, number, cards);
    return &seat->subhands[number];
}

/* Runs the statement after it for each move of a hand that has its lowest card.
 * Whatever uses the hand up has one of these, so splits are listed by choosing among
 * them. */
#define FOR_EACH_LOWEST_MOVE(move, seat, hand)                                         \
    for (const SeatMove *                                                              \
             move = (seat)->by_lowest + (seat)->lowest_start[lowest_rank(hand)],       \
            *end_ = (seat)->by_lowest + (seat)->lowest_start[lowest_rank(hand) + 1];   \
         move < end_; move++)                                                          \
        if (holds(hand, move->cards))

/* Gathers the lowest bit of each digit: 0x1011 gives the binary 1011. */
static inline RankSet rank_set(Counts ones)
{
    ones = (ones | ones >> 3) & UINT64_C(0x0303030303030303);
    ones = (ones | ones >> 6) & UINT64_C(0x000F000F000F000F);
    return (RankSet)(ones * UINT64_C(0x0001001001001000) >> 48);
}
