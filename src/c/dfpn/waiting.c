/* Call a play *fatal* if the waiting side can answer it by starting a quick win with at
 * most k retakes. Suppose that every split of each opposing hand has k + 2 fatal plays.
 * Then no opponent goes out before making a fatal play. After that play, every opponent
 * still needs more than k plays, so the quick win succeeds.
 *
 * This holds whoever is to move. A waiting player who gets the lead starts the quick
 * win at once, and a partner who has none may lead anything. Both peasants have a turn
 * after each play by the landlord, so that play is fatal if either can answer it so.
 *
 * The landlord has no turn between the peasants, so the second peasant can *cover* a
 * fatal play of the first with a play that is not fatal. The first peasant must then
 * have one more fatal play for each possible cover. But to play again after a cover,
 * the first peasant needs an *entry*: a play that beats a non-fatal play of the second.
 * A first peasant who needs an entry to play at all, and has none, is no threat.
 *
 * Splits use only moves that the rules allow, so this holds under every rule set.
 */
#include "waiting.h"

#define MAX_STEPS 1000 /* giving up only misses the cut */

typedef struct {
    uint8_t limits[FAMILIES]; /* a play below this rank is fatal */
    int steps;
} Trap;

static inline bool is_fatal(const Trap *trap, const SeatMove *move)
{
    return move->rank < trap->limits[move->family];
}

static void set_trap(Trap *trap, const QuickWins *wins, int retakes)
{
    if (wins->fewest > retakes)
        return;
    const uint8_t *openers = wins->openers[retakes];
    for (int family = 0; family < FAMILIES; family++) {
        uint8_t limit = (uint8_t)(openers[family] - (openers[family] > 0));
        if (openers[BOMBS] && family != BOMBS)
            limit = RANKS;
        trap->limits[family] =
            limit > trap->limits[family] ? limit : trap->limits[family];
    }
}

/* Whether some split has at most `most` fatal plays. Also true if it gives up. */
static bool escapes(Trap *trap, const Seat *seat, Counts hand, int most)
{
    if (!hand || --trap->steps < 0)
        return true;
    FOR_EACH_LOWEST_MOVE (move, seat, hand) {
        int left = most - is_fatal(trap, move);
        if (left >= 0 && escapes(trap, seat, hand - move->cards, left))
            return true;
    }
    return false;
}

static inline int fatal_in(const Trap *trap, const Split *split)
{
    int fatal = count_bits(split->small[SINGLE] & ((1u << trap->limits[SINGLE]) - 1)) +
                count_bits(split->small[PAIR] & ((1u << trap->limits[PAIR]) - 1));
    for (int i = 0; i < split->large_count; i++)
        fatal += split->large[i].rank < trap->limits[split->large[i].family];
    return fatal;
}

static bool is_trapped(Trap *trap, const Seat *seat, const SubHand *hand, int most)
{
    trap->steps = MAX_STEPS;
    return !hand->cards || (fatal_in(trap, &hand->split) > most &&
                            !escapes(trap, seat, hand->cards, most));
}

/* An upper bound on how many plays of a family a hand can make, from a rank up. */
static inline int max_plays(const Seat *seat, const SubHand *hand, int family,
                            int min_rank)
{
    int plays = 0, category = seat->categories[family];
    for (unsigned ranks = hand->tops[family] & ~0u << min_rank; ranks;
         ranks &= ranks - 1) {
        int count = count_of(hand->cards, lowest_bit(ranks));
        plays += category == ANY_BOMB                         ? 1
                 : category == SINGLE || category == STRAIGHT ? count
                                                              : count / 2;
    }
    return plays;
}

/* Whether the first peasant's next play can only be an answer to the second. */
static bool needs_entry(const Trap *trap, const Node *node)
{
    if (node->turn == UP_SEAT)
        return node->family == FREE_LEAD || node->passes ||
               node->min_rank <= trap->limits[node->family];
    return node->turn == LANDLORD_SEAT && node->family != FREE_LEAD && !node->passes &&
           !can_answer(node->hands[DOWN_SEAT], node->family, node->min_rank);
}

/* Returns an upper bound on useful covers, or -1 if the first peasant cannot play. */
static int max_covers(const Trap *trap, const Problem *problem, const Node *node)
{
    const Seat *downs = &problem->seats[DOWN_SEAT], *ups = &problem->seats[UP_SEAT];
    const SubHand *down = node->hands[DOWN_SEAT], *up = node->hands[UP_SEAT];
    int covers = max_plays(ups, up, BOMBS, trap->limits[BOMBS]);
    int entries = max_plays(downs, down, BOMBS, 0);
    for (int family = 0; family < BOMBS; family++) {
        int limit = trap->limits[family];
        unsigned harmless = up->tops[family] & ~0u << limit;
        if (!harmless)
            continue;
        if (down->tops[family] & ((1u << limit) - 1))
            covers += max_plays(ups, up, family, limit);
        entries += max_plays(downs, down, family, lowest_bit(harmless) + 1);
    }
    return min_int(covers, entries - needs_entry(trap, node));
}

bool wins_by_waiting(const Problem *problem, const Node *node,
                     const QuickWins *const wins[SEATS], int side)
{
    int seat = side == PEASANT_SIDE ? DOWN_SEAT : LANDLORD_SEAT;
    int retakes = wins[seat]->fewest;
    if (side == PEASANT_SIDE)
        retakes = min_int(retakes, wins[UP_SEAT]->fewest);
    if (retakes == NO_QUICK_WIN || retakes >= plays_against(node, seat))
        return false;
    const Seat *seats = problem->seats;
    Trap trap = {{0}, 0};
    int most = retakes + 1;
    if (side == PEASANT_SIDE) {
        set_trap(&trap, wins[DOWN_SEAT], retakes);
        set_trap(&trap, wins[UP_SEAT], retakes);
        return is_trapped(&trap, &seats[LANDLORD_SEAT], node->hands[LANDLORD_SEAT],
                          most);
    }
    set_trap(&trap, wins[LANDLORD_SEAT], retakes);
    if (!is_trapped(&trap, &seats[UP_SEAT], node->hands[UP_SEAT], most))
        return false;
    int covers = max_covers(&trap, problem, node);
    return covers < 0 ||
           is_trapped(&trap, &seats[DOWN_SEAT], node->hands[DOWN_SEAT], most + covers);
}
