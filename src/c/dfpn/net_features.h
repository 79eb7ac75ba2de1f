/* The inputs of the net: binary features, of which a few are active at any node. */
#pragma once

#include "node.h"

/* The first index of each block of features. net_features.c explains the blocks. */
enum {
    HOLDINGS = 35,      /* ways in which three hands can hold a rank */
    MAX_PLAYS = 12,     /* larger counts are treated as this */
    STAGES = 3 * SEATS, /* who moves, and whether after a play, a pass or neither */
    STAGE_BASE = 0,
    RANK_BASE = STAGE_BASE + STAGES,
    SIZE_BASE = RANK_BASE + RANKS * HOLDINGS,
    PLAYS_BASE = SIZE_BASE + SEATS * (MAX_HAND_SIZE + 1),
    ROUND_BASE = PLAYS_BASE + SEATS * (MAX_PLAYS + 1),
    BEATEN_BASE = ROUND_BASE + SEATS * 4 * 6 * 3,
    MATCH_BASE = BEATEN_BASE + SEATS * CATEGORIES * 6 * 6,
    FEATURES = MATCH_BASE + SEATS * 2 * 12 * 12,
    /* A split has at most one single of each rank. Other plays have 2 or more cards. */
    MAX_ACTIVE_FEATURES = 1 + RANKS + SEATS * (3 + 2 * ((RANKS + MAX_HAND_SIZE) / 2)),
};

/* Lists the active features of a node, the stage first, and returns their number. */
int list_features(const Problem *problem, const Node *node,
                  uint16_t features[MAX_ACTIVE_FEATURES]);
