/* Wins that are sure without any search. They all rest on runs (runs.c). */
#ifndef DOUDIZHU_SURE_H
#define DOUDIZHU_SURE_H

#include "node.h"

#define MAX_RETAKES 3
#define NO_QUICK_WIN (MAX_RETAKES + 1)

/* The runs of one hand. They stay good while it is unchanged, as opponents only lose
 * cards. A run with k retakes wins if every opponent needs more than k plays. */
typedef struct {
    int fewest; /* retakes in any run, or NO_RUN, and then the rest is not set */
    /* [k][f]: one more than the highest rank at which a play of family f begins a run
     * of at most k retakes, or 0. */
    uint8_t openers[MAX_RETAKES + 1][FAMILIES];
} QuickWins;

void find_quick_wins(const Problem *problem, const Node *node, int seat,
                     QuickWins *wins);

/* Whether an answer begins a run of fewer than `plays` retakes. */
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

/* Whether a peasant will get to run in this round, or on leading after it. */
bool team_wins(const Node *node, const QuickWins *const wins[SEATS]);

/* Whether a side wins by passing until its opponents have to let it in. */
bool wins_by_waiting(const Problem *problem, const Node *node,
                     const QuickWins *const wins[SEATS], int side);

/* Returns the side that gets to run in this round, or NO_SIDE. */
static inline int quick_winner(const Problem *problem, const Node *node,
                               const QuickWins *const wins[SEATS])
{
    int plays = plays_against(node, node->turn);
    if (has_quick_win(wins[node->turn], plays, node->family, node->min_rank))
        return side_of(node->turn);
    return problem->cuts & CUT_TEAM && team_wins(node, wins) ? PEASANT_SIDE : NO_SIDE;
}

#endif
