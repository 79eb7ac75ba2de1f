/* The solvers' cuts: rules that skip part of the search. No cut may change an answer,
 * so the tests turn each one on alone and compare with plain minimax. The file that is
 * named beside a cut has its proof. */
#pragma once

enum {
    CUT_CANONICAL_KEYS = 1 << 0, /* solver/canonical.c */
    CUT_SWAPS = 1 << 1,          /* solver/canonical.c, dfpn/swaps.c */
    CUT_READINGS = 1 << 2,       /* solver/endgame.c */
    CUT_DOMINANCE = 1 << 3,      /* dfpn/dominance.h */
    CUT_QUICK_WINS = 1 << 4,     /* solver/safe_plays.h, dfpn/quick_wins.h */
    /* These three extend the quick wins, and do nothing without them. */
    CUT_RETAKES = 1 << 5, /* dfpn/quick_wins.h */
    CUT_TEAM = 1 << 6,    /* dfpn/quick_wins.c */
    CUT_WAITING = 1 << 7, /* dfpn/waiting.c */
    ALL_CUTS = (1 << 8) - 1,
    /* This cut is wrong on purpose, to show that the tests would catch a wrong cut. */
    CUT_FALSE = 1 << 8, /* dfpn/swaps.c */
};
