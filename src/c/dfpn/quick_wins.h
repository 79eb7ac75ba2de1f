/* Quick wins: ways to play out a hand that the opponents cannot stop.
 *
 * A play is *safe* if no opponent can answer it. A partner can pass, so a safe play
 * keeps the lead. A *retake* for an unsafe play is a safe play that beats every answer
 * to it. That is a bomb, or a play of the same family above all that the opponents
 * have. If nobody answers, the retake is simply one more safe play.
 *
 * A *quick win* splits a hand into safe plays, unsafe plays that each have a retake,
 * and one last play of any kind. For example, against the singles 9 K, the hand 3 4 2
 * leads the 3, retakes with the 2, and ends with the 4. With k retakes, each opponent
 * plays at most k times. So the hand wins if every opponent needs more than k plays.
 *
 * Only moves that the rules allow are used, so this holds under every rule set. Missing
 * a quick win is harmless, so the search for one gives up early in several ways.
 */
#pragma once

#include "node.h"

#define MAX_RETAKES 3
#define NO_QUICK_WIN (MAX_RETAKES + 1)

/* The quick wins of one hand. They hold until that hand changes, because its opponents
 * only lose cards. */
typedef struct {
    int fewest; /* the fewest retakes; if NO_QUICK_WIN, `openers` is not set */
    /* openers[k][f] is 1 plus the highest rank of a play of family f that starts a
     * quick win with at most k retakes, or 0 if there is no such play. */
    uint8_t openers[MAX_RETAKES + 1][FAMILIES];
} QuickWins;

#define CACHED_HANDS 128

/* A thread's latest results. Nearby nodes often share a hand and its opponents. */
typedef struct {
    struct CachedWins {
        const SubHand *own, *first, *second;
        QuickWins wins;
    } entries[CACHED_HANDS];
} QuickWinCache;

void find_quick_wins(const Problem *problem, QuickWinCache *cache, const Node *node,
                     int seat, QuickWins *wins);

/* Whether a legal play starts a quick win against opponents who need `plays` plays. */
static inline bool has_quick_win(const QuickWins *wins, int plays, int family,
                                 int min_rank)
{
    if (wins->fewest == NO_QUICK_WIN || wins->fewest >= plays)
        return false;
    if (family == FREE_LEAD)
        return true;
    const uint8_t *openers =
        wins->openers[plays > NO_QUICK_WIN ? MAX_RETAKES : plays - 1];
    return openers[family] > min_rank || (family != BOMBS && openers[BOMBS]);
}

/* Whether a peasant can start a quick win in this round, or by leading the next. */
bool team_wins(const Node *node, const QuickWins *const wins[SEATS]);

/* Returns the side that can start a quick win in this round, or NO_SIDE. */
static inline int quick_winner(const Problem *problem, const Node *node,
                               const QuickWins *const wins[SEATS])
{
    int plays = plays_against(node, node->turn);
    if (has_quick_win(wins[node->turn], plays, node->family, node->min_rank))
        return side_of(node->turn);
    return problem->cuts & CUT_TEAM && team_wins(node, wins) ? PEASANT_SIDE : NO_SIDE;
}
