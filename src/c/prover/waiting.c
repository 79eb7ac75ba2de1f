/* Waiting: a side may win by doing nothing until it is let in.
 *
 * Call a play *fatal* if the waiting side can answer it with a run of at most k retakes.
 * Suppose that every split of each opposing hand has k + 2 fatal plays. Then nobody goes
 * out before one is made, and after it every opponent still needs more than k plays, so
 * the run wins.
 *
 * This holds whoever is to move. A waiter who gets the lead runs at once, and a partner
 * who has no run may lead anything. Both peasants have a turn after each play of the
 * landlord's, so a play is fatal if either can run from it.
 *
 * The landlord has no turn between the peasants, so the second can *cover* a fatal play
 * with one that is not. The first must have one more fatal play for each cover.
 *
 * Splits are made of the moves that the rules allow, so this holds under all of them.
 */
#include "sure.h"

#define MOST_STEPS 200 /* giving up only loses the cut */

typedef struct {
    uint8_t limits[FAMILIES]; /* a play of a lower rank is fatal */
    int steps;
} Trap;

static inline bool is_fatal(const Trap *trap, const Ply *ply)
{
    return ply->rank < trap->limits[ply->family];
}

static void set_trap(Trap *trap, const Runs *runs, int retakes)
{
    if (runs->fewest > retakes)
        return;
    const uint8_t *openers = runs->openers[retakes];
    for (int family = 0; family < FAMILIES; family++) {
        uint8_t limit = (uint8_t)(openers[family] - (openers[family] > 0));
        if (openers[BOMBS] && family != BOMBS)
            limit = RANKS;
        trap->limits[family] = limit > trap->limits[family] ? limit : trap->limits[family];
    }
}

/* Whether some split may have no more than `most` fatal plays. */
static bool escapes(Trap *trap, const Seat *seat, Counts hand, int most)
{
    if (!hand || --trap->steps < 0)
        return true;
    FOR_EACH_OPENING (ply, seat, hand) {
        int left = most - is_fatal(trap, ply);
        if (left >= 0 && escapes(trap, seat, hand - ply->cards, left))
            return true;
    }
    return false;
}

static bool is_trapped(Trap *trap, const Setting *setting, const Node *node, int seat,
                       int most)
{
    const Part *hand = node->hands[seat];
    trap->steps = MOST_STEPS;
    return !hand->cards || (hand->plays > most &&
                            !escapes(trap, &setting->seats[seat], hand->cards, most));
}

/* No fewer than the covers that can be made: each body counts as often as it fits. */
static int most_covers(const Trap *trap, const Setting *setting, const Node *node)
{
    const Seat *seat = &setting->seats[UP_SEAT];
    const Part *down = node->hands[DOWN_SEAT], *up = node->hands[UP_SEAT];
    int covers = 0;
    const Ply *counted = NULL;
    for (const Ply *ply = seat->by_family; ply < seat->by_lowest; ply++) {
        int family = ply->family;
        unsigned fatal = down->tops[family] & ((1u << trap->limits[family]) - 1);
        if ((!fatal && family != BOMBS) || is_fatal(trap, ply) ||
            !holds(up->cards, ply->cards) ||
            (counted && counted->entry->group == ply->entry->group))
            continue;
        counted = ply;
        for (Counts left = up->cards; holds(left, ply->body); left -= ply->body)
            covers++;
    }
    return covers;
}

static bool traps(const Setting *setting, const Node *node,
                  const Runs *const runs[SEATS], int side, int retakes)
{
    Trap trap = {{0}, 0};
    int most = retakes + 1;
    if (side == PEASANT_SIDE) {
        set_trap(&trap, runs[DOWN_SEAT], retakes);
        set_trap(&trap, runs[UP_SEAT], retakes);
        return is_trapped(&trap, setting, node, LANDLORD_SEAT, most);
    }
    set_trap(&trap, runs[LANDLORD_SEAT], retakes);
    return is_trapped(&trap, setting, node, UP_SEAT, most) &&
           is_trapped(&trap, setting, node, DOWN_SEAT,
                      most + most_covers(&trap, setting, node));
}

bool wins_by_waiting(const Setting *setting, const Node *node,
                     const Runs *const runs[SEATS], int side)
{
    int seat = side == PEASANT_SIDE ? DOWN_SEAT : LANDLORD_SEAT;
    int fewest = runs[seat]->fewest, plays = plays_against(node, seat);
    if (side == PEASANT_SIDE && runs[UP_SEAT]->fewest < fewest)
        fewest = runs[UP_SEAT]->fewest;
    for (int k = fewest; k <= MOST_RETAKES && k <= fewest + 1 && k + 2 <= plays; k++)
        if (traps(setting, node, runs, side, k))
            return true;
    return false;
}
