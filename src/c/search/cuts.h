/* The solver's cuts. None may change an answer, so tests turn each on alone and compare
 * with plain minimax. Each has its reason where it is made. */
#ifndef DOUDIZHU_CUTS_H
#define DOUDIZHU_CUTS_H

enum {
    CUT_CANONICAL_KEYS = 1 << 0, /* outline.c */
    CUT_SWAPS = 1 << 1,          /* outline.c, prover/swaps.c */
    CUT_READINGS = 1 << 2,       /* solve_wild.c */
    CUT_DOMINANCE = 1 << 3,      /* prover/dominance.c */
    CUT_QUICK_WINS = 1 << 4,     /* solve.c, solve_wild.c, prover/runs.c */
    /* These extend the runs, and do nothing without them. */
    CUT_RETAKES = 1 << 5, /* prover/runs.c */
    CUT_TEAM = 1 << 6,    /* prover/team.c */
    CUT_WAITING = 1 << 7, /* prover/waiting.c */
    ALL_CUTS = (1 << 8) - 1,
    /* This one is wrong, and is only for showing that the tests would notice. */
    CUT_FALSE = 1 << 8, /* prover/swaps.c */
};

#endif
