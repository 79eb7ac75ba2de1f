#include "canonical.h"

/* Gives a distinct number to each way in which the hands can hold a rank. Three hands
 * from one deck get 1 to 34, and four hands from two decks get up to 494. The running
 * totals a, a + b + 1, ... are strictly increasing, so they are the digits of a number
 * in the combinatorial number system. */
static inline unsigned holding_code(const int held[MAX_HANDS], bool wide)
{
    int two = held[0] + held[1], three = two + held[2], four = three + held[3];
    int code = three * (three + 1) * (three + 2) / 6 + two * (two + 1) / 2 + held[0];
    if (wide)
        code += four * (four + 1) * (four + 2) * (four + 3) / 24;
    return (unsigned)code;
}

static inline void append(Key *key, int width, unsigned bits)
{
    key->first = key->first << width | key->second >> (64 - width);
    key->second = key->second << width | bits;
}

static inline bool is_unlinked(unsigned links, int rank)
{
    return !((links | links << 1) >> rank & 1);
}

/* The key lists each remaining rank, with who holds it and whether it is linked. The
 * play to beat is stored as its family and the number of ranks that are not above it.
 *
 * A *block* is some adjacent unlinked ranks that only one hand holds, and that are all
 * above or all not above the play to beat. Nobody has to beat their own play, so a
 * block's cards are only compared with cards of other hands. Those are above or below
 * the whole block. So the order within a block does not matter, and the key sorts it.
 */
static inline void make_canonical(Canonical *canonical, const MoveTable *table,
                                  const State *state, const unsigned links[MAX_HANDS],
                                  bool renumbers, bool wide)
{
    const Counts *hands = state->hands;
    unsigned all_links = links[0] | links[1] | links[2] | links[3], codes[RANKS];
    int to_beat = state->last == LEAD ? -1 : table->top_ranks[state->last];
    int count = 0, not_higher = 0, block_start = 0, block_owner = 0;
    struct {
        int8_t rank, block_start;
    } latest[MAX_OF_A_RANK + 1]; /* by how many cards of the rank the mover has */
    memset(latest, -1, sizeof latest);
    canonical->twinned = canonical->alike = 0;
    Counts left = present(hands[0] + hands[1] + hands[2] + hands[3]);
    if (!renumbers) {
        left = ONES;
        all_links = (1u << RANKS) - 1;
    }
    for (; left; left &= left - 1) {
        int rank = lowest_rank(left), held[MAX_HANDS] = {0}, holders = 0;
        for (int i = 0; i < (wide ? 4 : 3); i++) {
            held[i] = count_of(hands[i], rank);
            holders |= (held[i] > 0) << i;
        }
        bool one_holder = !(holders & (holders - 1));
        int owner = is_unlinked(all_links, rank) * one_holder * holders;
        bool crosses_to_beat = (rank > to_beat) & (not_higher == count);
        if (!owner || owner != block_owner || crosses_to_beat)
            block_start = count;
        block_owner = owner;
        not_higher += rank <= to_beat;

        unsigned code = holding_code(held, wide) << 1 | (all_links >> rank & 1);
        int place = count++;
        for (; place > block_start && codes[place - 1] > code; place--)
            codes[place] = codes[place - 1];
        codes[place] = code;

        int own =
            is_unlinked(links[state->turn], rank) * count_of(hands[state->turn], rank);
        Counts twinned = (Counts)((own > 0) & (latest[own].rank >= 0)) << 4 * rank;
        canonical->twinned |= twinned;
        canonical->alike |= latest[own].block_start == block_start ? twinned : 0;
        canonical->twin[rank] = (uint8_t)latest[own].rank;
        latest[own].rank = (int8_t)rank;
        latest[own].block_start = (int8_t)block_start;
    }
    /* The top bit marks a canonical key, which leaves 127. A narrow key needs up to 15
     * * 7 + 22 bits. A wide key needs 37 + 6 * 10 + 23, and its overflow 9 * 10 +
     * 37. */
    const uint64_t mark = UINT64_C(1) << 63;
    Key key = {0, 0}, overflow = {0, 0};
    for (int i = 0; i < count; i++)
        append(wide && i >= 6 ? &overflow : &key, wide ? 10 : 7, codes[i]);
    append(&key, 6, state->last == LEAD ? 0u : table->families[state->last] + 1u);
    append(&key, 4, (unsigned)not_higher);
    append(&key, 2, (unsigned)state->turn);
    append(&key, wide ? 2 : 1, (unsigned)state->passes);
    append(&key, KEY_VALUE_BITS, 0);
    key.first |= mark;
    if (overflow.second) {
        append(&overflow, OVERFLOW_ID_BITS, 0);
        overflow.first |= mark;
    }
    canonical->key = key;
    canonical->overflow = overflow;
}

Key exact_key(const State *state)
{
    Key key = {0, 0};
    for (int rank = 0; rank < RANKS; rank++) {
        int held[MAX_HANDS] = {0};
        for (int i = 0; i < 3; i++)
            held[i] = count_of(state->hands[i], rank);
        append(&key, 6, holding_code(held, false));
    }
    append(&key, 10, (unsigned)(state->last - LEAD));
    append(&key, 2, (unsigned)state->turn);
    append(&key, 1, (unsigned)state->passes);
    append(&key, KEY_VALUE_BITS, 0);
    key.first |= UINT64_C(1) << 62; /* a canonical key has bit 63 instead */
    return key;
}

void canonical_init(Canonical *canonical, const MoveTable *table, const State *state,
                    const unsigned links[MAX_HANDS], bool renumbers)
{
    /* With constant arguments, the compiler makes a faster version for one deck. */
    if (state->hand_count > 3 || !holds(4 * ONES, table->deck))
        make_canonical(canonical, table, state, links, renumbers, true);
    else
        make_canonical(canonical, table, state, links, renumbers, false);
}

/* Both cuts prefer a move with lower cards, so at least one move always remains. */
bool is_redundant(const Canonical *canonical, const MoveTable *table,
                  const State *state, const Entry *entry)
{
    Counts ranks = present(entry->cards) & canonical->twinned;
    for (; ranks; ranks &= ranks - 1) {
        int rank = lowest_rank(ranks), used = count_of(entry->cards, rank);
        int twin_used = count_of(entry->cards, canonical->twin[rank]);
        /* Swapping two ranks of a block gives a position with the same key. */
        if (count_of(canonical->alike, rank) && twin_used < used)
            return true;
        /* If all cards of a rank are used as kickers, its twin could be used instead.
         * That play is equally strong and keeps higher cards, which can do whatever the
         * lower ones could and are harder to beat. This never harms a player who has no
         * partner, but it could block a partner. */
        if (has_no_partner(state) && !twin_used &&
            !count_of(table->bodies[entry->group], rank) &&
            used == count_of(state->hands[state->turn], rank))
            return true;
    }
    return false;
}
