/* The inputs of the net: binary features, of which a few are active at any node. */
#pragma once

#include "node.h"

/* Where each kind of clue starts. clues.c says what they are. */
enum {
    HOLDINGS = 35,
    MAX_PLAYS = 12, /* that it tells apart */
    STAGES = 3 * SEATS,
    STAGE_BASE = 0,
    RANK_BASE = STAGE_BASE + STAGES,
    SIZE_BASE = RANK_BASE + RANKS * HOLDINGS,
    PLAYS_BASE = SIZE_BASE + SEATS * (MAX_HAND_SIZE + 1),
    ROUND_BASE = PLAYS_BASE + SEATS * (MAX_PLAYS + 1),
    BEATEN_BASE = ROUND_BASE + SEATS * 4 * 6 * 3,
    MATCH_BASE = BEATEN_BASE + SEATS * CATEGORIES * 6 * 6,
    FEATURES = MATCH_BASE + SEATS * 2 * 12 * 12,
    /* A split has at most one single for each rank, and its other plays take two cards.
     */
    MAX_ACTIVE_FEATURES = 1 + RANKS + SEATS * (3 + 2 * ((RANKS + MAX_HAND_SIZE) / 2)),
};

/* Lists the clues that are true of a node, and returns how many. The stage is first. */
int list_features(const Problem *problem, const Node *node,
                  uint16_t features[MAX_ACTIVE_FEATURES]);
