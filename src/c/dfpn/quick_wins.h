/* Wins that are sure without any search. They all rest on runs (runs.c). */
#ifndef DOUDIZHU_SURE_H
#define DOUDIZHU_SURE_H

#include "node.h"

#define MOST_RETAKES 3
#define NO_RUN (MOST_RETAKES + 1)

/* The runs of one hand. They stay good while it is unchanged, as opponents only lose
 * cards. A run with k retakes wins if every opponent needs more than k plays. */
typedef struct {
    int fewest; /* retakes in any run, or NO_RUN, and then the rest is not set */
    /* [k][f]: one more than the highest rank at which a play of family f begins a run
     * of at most k retakes, or 0. */
    uint8_t openers[MOST_RETAKES + 1][FAMILIES];
} Runs;

void find_runs(const Setting *setting, const Node *node, int seat, Runs *runs);

/* Whether an answer begins a run of fewer than `plays` retakes. */
static inline bool runs_from(const Runs *runs, int plays, int family, int floor)
{
    if (runs->fewest == NO_RUN || runs->fewest >= plays)
        return false;
    if (family == FREE_LEAD)
        return true;
    const uint8_t *openers = runs->openers[plays > NO_RUN ? MOST_RETAKES : plays - 1];
    return openers[family] > floor || (family != BOMBS && openers[BOMBS]);
}

/* Whether a peasant will get to run in this round, or on leading after it. */
bool team_wins(const Node *node, const Runs *const runs[SEATS]);

/* Whether a side wins by passing until its opponents have to let it in. */
bool wins_by_waiting(const Setting *setting, const Node *node,
                     const Runs *const runs[SEATS], int side);

/* Returns the side that gets to run in this round, or NO_SIDE. */
static inline int side_that_runs(const Setting *setting, const Node *node,
                                 const Runs *const runs[SEATS])
{
    int plays = plays_against(node, node->turn);
    if (runs_from(runs[node->turn], plays, node->family, node->floor))
        return side_of(node->turn);
    return setting->cuts & CUT_TEAM && team_wins(node, runs) ? PEASANT_SIDE : NO_SIDE;
}

#endif
