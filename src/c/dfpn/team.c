/* The team: a peasant need not be the one to move, to be sure of a run.
 *
 * The partner passes. So only the landlord can come between, and only once.
 */
#include "quick_wins.h"

/* Whether the runner gets in over any answer that the landlord has. The highest of each
 * family is the hardest, and it leaves the landlord at most one play nearer to the end.
 */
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
    /* These act in turn unless somebody plays, and the last of them would lead. */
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
