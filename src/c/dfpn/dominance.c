#include "dominance.h"

/* Whether `weak` can be raised to `strong`, which has the same size. Each rank is
 * raised to the nearest one that fits, so this may miss a way. */
static inline bool is_as_good(const SubHand *strong, const SubHand *weak)
{
    Counts lacking = present(excess(weak->cards, strong->cards));
    if (lacking && (strong->is_restricted || rank_set(lacking) & weak->chained))
        return false;
    Counts raised = weak->cards & lacking * 15, fours = strong->cards >> 2 & ONES;
    Counts room = strong->cards - (weak->cards - raised);
    for (; lacking; lacking &= lacking - 1) {
        int shift = lowest_bit(lacking);
        Counts count = raised >> shift & 15;
        Counts fits = ((room | EIGHTS) - count * ONES) >> 3 & ONES;
        fits = (count % 2 ? fits & ~fours : fits) >> shift << shift;
        if (!fits)
            return false;
        room -= (fits & (0 - fits)) * count;
    }
    return true;
}

static inline bool decides(const Problem *problem, uint64_t entry, uint64_t key)
{
    uint64_t known_key = entry >> 1;
    if ((known_key ^ key) >> problem->landlord_bits)
        return false;
    uint64_t mask = (UINT64_C(1) << problem->landlord_bits) - 1;
    const SubHand *known = &problem->seats[LANDLORD_SEAT].subhands[known_key & mask];
    const SubHand *hand = &problem->seats[LANDLORD_SEAT].subhands[key & mask];
    return known->size == hand->size &&
           ((entry & 1) == LANDLORD_SIDE ? is_as_good(hand, known)
                                         : is_as_good(known, hand));
}

int dominance_probe(const DominanceTable *dominance, const Problem *problem,
                    const Node *node, uint64_t key)
{
    DominanceRow *row = dominance_row(dominance, problem, node, key);
    if (dominance->is_shared && !try_set_flag(&row->in_use))
        return NO_SIDE;
    int winner = NO_SIDE;
    for (int i = 0; i < ROW_SIZE && winner == NO_SIDE; i++)
        if (decides(problem, row->entries[i], key))
            winner = (int)(row->entries[i] & 1);
    if (dominance->is_shared)
        clear_flag(&row->in_use);
    return winner;
}

/* The new entry replaces one that it decides, or else the oldest. */
void dominance_store(DominanceTable *dominance, const Problem *problem,
                     const Node *node, uint64_t key, int winner)
{
    DominanceRow *row = dominance_row(dominance, problem, node, key);
    if (dominance->is_shared && !try_set_flag(&row->in_use))
        return;
    uint64_t added = key << 1 | (uint64_t)winner, moved = added;
    for (int i = 0; i < ROW_SIZE && moved; i++) {
        uint64_t old = row->entries[i];
        row->entries[i] = moved;
        moved = decides(problem, added, old >> 1) ? 0 : old;
    }
    if (dominance->is_shared)
        clear_flag(&row->in_use);
}
