/* What the two planners share. */
#ifndef DOUDIZHU_FEWEST_H
#define DOUDIZHU_FEWEST_H

#include "search.h"

typedef struct {
    Search search;
    Memo too_few; /* for a hand: the most moves that are known not to be enough */
    Play plan[MAX_SIZE];
    int largest; /* with wild cards: the most cards in any play */
} Planner;

/* Lists the plays of a hand with wild cards, once for all its parts. */
void wild_plan_begin(Planner *planner, Counts hand);

/* Says whether a part of that hand takes at most `most` moves, and if so leaves them in
 * the plan. */
bool wild_fits_in(Planner *planner, Counts part, int most);

#endif
