/* Renumbering ranks, and the moves that this makes needless. See outline.h. */
#include "outline.h"

/* Numbers, from 1 to 34, the ways for three hands to hold up to four of a rank. */
static inline unsigned holding_code(int a, int b, int c)
{
    int two = a + b, three = two + c;
    return (unsigned)(three * (three + 1) * (three + 2) / 6 + two * (two + 1) / 2 + a);
}

static inline void append(Key *key, int width, unsigned bits)
{
    key->first = key->first << width | key->second >> (64 - width);
    key->second = key->second << width | bits;
}

static inline bool is_loose(unsigned links, int rank)
{
    return !((links | links << 1) >> rank & 1);
}

/* The key lists the ranks that are left, with who holds them and their links. The
 * play to beat becomes its family and the number of ranks that do not top it.
 *
 * A *run* is neighbouring loose ranks that one hand has to itself, on one side of
 * that bar. Nobody has to beat their own play, so only other hands' cards are ever
 * compared with a run's, and they see all of it alike. Its ranks can therefore be put
 * in any order, and the key sorts them. */
void outline_make(Outline *outline, const Table *table, const State *state,
                  const unsigned links[MAX_HANDS])
{
    const Counts *hands = state->hands;
    unsigned all_links = links[0] | links[1] | links[2], codes[RANKS];
    int bar = state->last == LEAD ? -1 : table->top_ranks[state->last];
    int count = 0, under_bar = 0, run_start = 0, run_owner = 0;
    struct {
        int rank, run_start;
    } latest[5] = {
        {-1, 0}, {-1, 0}, {-1, 0}, {-1, 0}, {-1, 0}}; /* by the mover's count */
    outline->twinned = outline->alike = 0;
    for (Counts left = present(hands[0] | hands[1] | hands[2]); left;
         left &= left - 1) {
        int rank = lowest_bit(left) / 4;
        int a = count_of(hands[0], rank), b = count_of(hands[1], rank),
            c = count_of(hands[2], rank);
        int holders = (a > 0) | (b > 0) << 1 | (c > 0) << 2;
        bool one_holder = !(holders & (holders - 1));
        int owner = is_loose(all_links, rank) * one_holder * holders;
        bool crosses_bar = (rank > bar) & (under_bar == count);
        if (!owner || owner != run_owner || crosses_bar)
            run_start = count;
        run_owner = owner;
        under_bar += rank <= bar;

        unsigned code = holding_code(a, b, c) << 1 | (all_links >> rank & 1);
        int place = count++;
        for (; place > run_start && codes[place - 1] > code; place--)
            codes[place] = codes[place - 1];
        codes[place] = code;

        int held =
            is_loose(links[state->turn], rank) * count_of(hands[state->turn], rank);
        Counts twinned = (Counts)((held > 0) & (latest[held].rank >= 0)) << 4 * rank;
        outline->twinned |= twinned;
        outline->alike |= latest[held].run_start == run_start ? twinned : 0;
        outline->twin[rank] = (uint8_t)latest[held].rank;
        latest[held].rank = rank;
        latest[held].run_start = run_start;
    }
    Key key = {0, 0};
    for (int i = 0; i < count; i++)
        append(&key, 7, codes[i]);
    append(&key, 6, state->last == LEAD ? 0u : table->families[state->last] + 1u);
    append(&key, 4, (unsigned)under_bar);
    append(&key, 3, (unsigned)(2 * state->turn + state->passes));
    append(&key, OUTLINE_SPARE_BITS, 0); /* 127 bits at most, so one is left */
    key.first |= UINT64_C(1) << 63;
    outline->key = key;
}

/* Each cut names a move with lower cards, so some move is always left to be tried. */
bool outline_rules_out(const Outline *outline, const Table *table, const State *state,
                       const Entry *entry)
{
    Counts ranks = present(entry->cards) & outline->twinned;
    for (; ranks; ranks &= ranks - 1) {
        int rank = lowest_bit(ranks) / 4, used = count_of(entry->cards, rank);
        int twin_used = count_of(entry->cards, outline->twin[rank]);
        /* Swapping two ranks of a run gives a position with the same outline. */
        if (count_of(outline->alike, rank) && twin_used < used)
            return true;
        /* If all of a rank goes outside the body, its twin could go instead. The play
         * is as strong, and the hand keeps higher cards, which can do whatever the
         * lower ones could and are harder to beat. That never harms a hand that plays
         * alone, though it may shut out a partner. */
        bool alone = state->turn == 0 || state->hand_count == 2;
        if (alone && !twin_used && !count_of(table->bodies[entry->group], rank) &&
            used == count_of(state->hands[state->turn], rank))
            return true;
    }
    return false;
}
