#include "quick_wins.h"
#include "../base/random.h"

#define MAX_STEPS 60

typedef struct {
    const Seat *seat;
    const SubHand *own, *first, *second; /* a peasant's two opponents are the same */
    QuickWins *wins;
    unsigned their_bombs;
    int single_retakes; /* how many cards are higher than all of the opponents' */
    int steps, max_unsafe;
    int count; /* plays in the split so far */
    const SeatMove *split[MAX_HAND_SIZE];
    uint8_t unsafe[FAMILIES], retakes[FAMILIES]; /* counts of those plays */
} Splitter;

static inline unsigned their_tops(const Splitter *splitter, int family)
{
    return splitter->first->tops[family] | splitter->second->tops[family];
}

static inline bool is_safe(const Splitter *splitter, const SeatMove *move)
{
    return !(their_tops(splitter, move->family) >> move->rank >> 1) &&
           (move->family == BOMBS || !splitter->their_bombs);
}

/* The play must be safe. */
static inline bool is_retake(const Splitter *splitter, const SeatMove *move)
{
    return !(their_tops(splitter, move->family) >> move->rank);
}

/* Estimates how many retakes the hand has in a family. */
static inline int retakes_held(const Splitter *splitter, int family)
{
    if (family == SINGLE)
        return splitter->single_retakes;
    if (family != BOMBS && splitter->their_bombs)
        return 0;
    int min_rank = bit_length(their_tops(splitter, family));
    return count_bits(splitter->own->tops[family] >> min_rank);
}

static void add_opener(QuickWins *wins, const SeatMove *move, int retakes)
{
    for (int k = retakes; k <= MAX_RETAKES; k++)
        if (wins->openers[k][move->family] <= move->rank)
            wins->openers[k][move->family] = (uint8_t)(move->rank + 1);
}

/* If the finished split is a quick win, records the plays that can start it. */
static void record_if_winning(Splitter *splitter, int unsafe)
{
    int bombs = splitter->retakes[BOMBS], spare = 1 + bombs;
    uint64_t seen = 0;
    for (int i = 0; i < splitter->count; i++) {
        int family = splitter->split[i]->family;
        int own = family == BOMBS ? 0 : splitter->retakes[family];
        if (!(seen >> family & 1) && splitter->unsafe[family] > own)
            spare -= splitter->unsafe[family] - own;
        seen |= UINT64_C(1) << family;
    }
    if (spare < 0)
        return;
    QuickWins *wins = splitter->wins;
    if (wins->fewest == NO_QUICK_WIN)
        memset(wins->openers, 0, sizeof wins->openers);
    int retakes = unsafe ? unsafe - 1 : 0; /* one unsafe play can go last */
    if (retakes < wins->fewest)
        wins->fewest = retakes;
    for (int i = 0; i < splitter->count; i++) {
        const SeatMove *move = splitter->split[i];
        int family = move->family;
        if (splitter->count == 1) {
            add_opener(wins, move, 0);
        } else if (is_safe(splitter, move)) {
            bool is_needed = is_retake(splitter, move) &&
                             (family == BOMBS ||
                              splitter->retakes[family] <= splitter->unsafe[family]);
            if (spare || !is_needed)
                add_opener(wins, move, retakes);
        } else if (splitter->max_unsafe > 1 && (bombs || splitter->retakes[family])) {
            add_opener(wins, move, retakes ? retakes : 1); /* it needs a retake */
        }
    }
}

/* Tries each way to split the rest of the hand. `spare` is how many more unsafe plays
 * can do without a retake of their own family, by using a bomb or going last. */
static void split_rest(Splitter *splitter, Counts hand, int unsafe, int spare)
{
    if (!hand) {
        record_if_winning(splitter, unsafe);
        return;
    }
    if (--splitter->steps < 0)
        return;
    int place = splitter->count++;
    FOR_EACH_LOWEST_MOVE (move, splitter->seat, hand) {
        int family = move->family;
        splitter->split[place] = move;
        if (is_safe(splitter, move)) {
            bool retakes = is_retake(splitter, move);
            splitter->retakes[family] += retakes;
            split_rest(splitter, hand - move->cards, unsafe, spare);
            splitter->retakes[family] -= retakes;
        } else if (unsafe < splitter->max_unsafe) {
            bool lacks = splitter->unsafe[family] >= retakes_held(splitter, family);
            if (lacks && !spare)
                continue;
            splitter->unsafe[family]++;
            split_rest(splitter, hand - move->cards, unsafe + 1, spare - lacks);
            splitter->unsafe[family]--;
        }
    }
    splitter->count--;
}

/* A cheap filter, which looks only at the subhand's stored split. */
static inline bool may_have_quick_win(const Splitter *splitter, int spare)
{
    const Split *split = &splitter->own->split;
    if (splitter->their_bombs)
        return splitter->own->plays <= 2 * count_bits(splitter->own->tops[BOMBS]) + 1;
    int unsafe = 0;
    for (int family = SINGLE; family <= PAIR; family++) {
        unsigned beaten = ((1u << bit_length(their_tops(splitter, family))) - 1) >> 1;
        int count = count_bits(split->small[family] & beaten);
        unsafe += count;
        spare -= count - min_int(count, retakes_held(splitter, family));
    }
    for (int i = 0; i < split->large_count; i++) {
        int family = split->large[i].family;
        unsigned theirs = their_tops(splitter, family);
        bool is_beaten = theirs >> split->large[i].rank >> 1;
        unsafe += is_beaten;
        spare -= is_beaten & (splitter->own->tops[family] <= theirs);
    }
    return spare >= 0 && unsafe <= splitter->max_unsafe;
}

void find_quick_wins(const Problem *problem, QuickWinCache *cache, const Node *node,
                     int seat, QuickWins *wins)
{
    wins->fewest = NO_QUICK_WIN;
    if (!(problem->cuts & CUT_QUICK_WINS) || !node->hands[seat]->cards)
        return;
    int plays = problem->cuts & CUT_RETAKES ? plays_against(node, seat) : 1;
    Splitter splitter;
    splitter.seat = &problem->seats[seat];
    splitter.own = node->hands[seat];
    splitter.first = node->hands[seat == LANDLORD_SEAT ? DOWN_SEAT : LANDLORD_SEAT];
    splitter.second = node->hands[seat == LANDLORD_SEAT ? UP_SEAT : LANDLORD_SEAT];
    splitter.wins = wins;
    splitter.their_bombs = their_tops(&splitter, BOMBS);
    Counts highest =
        splitter.own->cards >> 4 * bit_length(their_tops(&splitter, SINGLE));
    splitter.single_retakes = splitter.their_bombs ? 0 : size_of(highest);
    splitter.steps = MAX_STEPS;
    splitter.max_unsafe = plays < NO_QUICK_WIN ? plays : NO_QUICK_WIN;
    int spare = 1 + retakes_held(&splitter, BOMBS);
    if (!may_have_quick_win(&splitter, spare))
        return;
    const SubHand *own = splitter.own, *first = splitter.first,
                  *second = splitter.second;
    uint64_t hash =
        (own->cards * GOLDEN_RATIO + first->cards) * GOLDEN_RATIO + second->cards;
    struct CachedWins *cached = &cache->entries[bucket_index(CACHED_HANDS, hash)];
    if (cached->own == own && cached->first == first && cached->second == second) {
        *wins = cached->wins;
        return;
    }
    splitter.count = 0;
    memset(splitter.unsafe, 0, sizeof splitter.unsafe);
    memset(splitter.retakes, 0, sizeof splitter.retakes);
    split_rest(&splitter, own->cards, 0, spare);
    *cached = (struct CachedWins){own, first, second, *wins};
}

/* A peasant can also be sure of a quick win when it is not their turn. The partner
 * passes, so only the landlord can play in between, and only once. */

/* Whether a peasant can start a quick win after any answer by the landlord. The highest
 * answer of each family is the hardest to beat. An answer reduces the number of plays
 * that the landlord needs by at most one. */
static bool outlasts_landlord(const Node *node, const QuickWins *wins)
{
    const SubHand *landlord = node->hands[LANDLORD_SEAT];
    int plays = landlord->plays - 1;
    unsigned tops = landlord->tops[node->family], bombs = landlord->tops[BOMBS];
    if (tops >> node->min_rank &&
        !has_quick_win(wins, plays, node->family, bit_length(tops)))
        return false;
    return node->family == BOMBS || !bombs ||
           has_quick_win(wins, plays, BOMBS, bit_length(bombs));
}

bool team_wins(const Node *node, const QuickWins *const wins[SEATS])
{
    if (node->family == FREE_LEAD)
        return false;
    int plays = node->hands[LANDLORD_SEAT]->plays;
    /* Go through the seats that act if everyone passes. The last of them would lead. */
    bool landlord_acts = false;
    for (int seat = node->turn, left = SEATS - node->passes; left--;
         seat = seat_after(seat)) {
        if (seat == LANDLORD_SEAT)
            landlord_acts = true;
        else if (has_quick_win(wins[seat], plays, left ? node->family : FREE_LEAD,
                               node->min_rank) &&
                 (!landlord_acts || outlasts_landlord(node, wins[seat])))
            return true;
    }
    return false;
}
