/* Dominance: the landlord, who has no partner, is never worse off with higher cards.
 */
#include "dominance.h"
#include <string.h>
extern float TUNE[16];

static inline bool is_as_good(const Part *strong, const Part *weak)
{
    if (strong == weak)
        return true;
    if (strong->is_hampered)
        return false;
    Counts room = strong->cards, rest = weak->cards;
    Counts lacking = (((rest | 8 * ONES) - room - ONES) & 8 * ONES) >> 3;
    if (rank_set(lacking) & weak->chained)
        return false;
    /* From the top down, so that a group leaves its place before another wants it. */
    Counts fours = strong->cards >> 2 & ONES;
    Counts moving = rest & lacking * 15;
    room -= rest - moving;
    for (; lacking; lacking &= lacking - 1) {
        int shift = lowest_bit(lacking), n = (int)(moving >> shift & 15);
        Counts fits = ((room | 8 * ONES) - (Counts)n * ONES) >> 3 & ONES;
        fits = (n % 2 ? fits & ~fours : fits) >> shift << shift;
        if (!fits)
            return false;
        room -= (fits & (0 - fits)) * (Counts)n;
    }
    return true;
}

static inline int bits_for(const Setting *setting)
{
    return bit_length(setting->seats[LANDLORD_SEAT].part_count - 1);
}

/* Whether the landlord is no worse off with one floor than with another. */
static inline bool floor_is_as_good(const Node *node, unsigned one, unsigned other)
{
    if (one == other || !TUNE[9])
        return one == other;
    if (node->turn == LANDLORD_SEAT)
        return node->passes && one < other;
    return node->turn - node->passes == DOWN_SEAT && one > other;
}

static inline bool settles(const Seat *seat, const Node *node, uint64_t low, const Part *hand, unsigned floor)
{
    const Part *known = &seat->parts[low >> 5];
    unsigned known_floor = low >> 1 & 15;
    if (known->size != hand->size) return false;
    return (low & 1) == LANDLORD_SIDE ? floor_is_as_good(node, floor, known_floor) && is_as_good(hand, known)
       : floor_is_as_good(node, known_floor, floor) && is_as_good(known, hand);
}

int winner_by_precedent(const Precedents *precedents, const Setting *setting,
                        const Node *node)
{
    const Seat *seat = &setting->seats[LANDLORD_SEAT];
    uint64_t name = case_of(setting, node);
    int bits = bits_for(setting) + 5, winner = NO_SIDE;
    Row *row = row_of(precedents, name, node);
    if (precedents->is_shared && !raise_flag(&row->in_use))
        return NO_SIDE;
    for (int i = 0; i < ROW_ROOM && winner == NO_SIDE; i++) {
        uint64_t precedent = row->precedents[i];
        if (precedent >> bits == name && settles(seat, node, precedent - (name << bits), node->hands[LANDLORD_SEAT], node->floor))
            winner = precedent & 1;
    }
    if (precedents->is_shared)
        lower_flag(&row->in_use);
    return winner;
}

void add_precedent(Precedents *precedents, const Setting *setting, const Node *node,
                   int winner)
{
    const Seat *seat = &setting->seats[LANDLORD_SEAT];
    uint64_t name = case_of(setting, node);
    int bits = bits_for(setting) + 5;
    uint64_t low = (uint64_t)(node->hands[LANDLORD_SEAT] - seat->parts) << 5 | (unsigned)node->floor << 1 | (unsigned)winner;
    Row *row = row_of(precedents, name, node);
    if (precedents->is_shared && !raise_flag(&row->in_use))
        return;
    uint64_t moved = name << bits | low;
    for (int i = 0; i < ROW_ROOM; i++) {
        uint64_t old = row->precedents[i];
        row->precedents[i] = moved;
        moved = old;
        if (!old || (old >> bits == name && settles(seat, node, low, &seat->parts[(old - (name << bits)) >> 5], old >> 1 & 15)))
            break;
    }
    if (precedents->is_shared)
        lower_flag(&row->in_use);
}
