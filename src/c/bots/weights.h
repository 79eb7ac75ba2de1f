/* The layout of bots/weights.bin. Each feature has one row of weights. */
#pragma once

#include "../core/state.h"

enum { PASS_KIND = 14, WILD_BOMB_KIND, KINDS };

/* Each name is the first row of a block of features. See _core/features.py. */

enum { THREATS = 14, RELATIONS = 9, MARGINS = 5, SIZES = 15, PLAYS = 12, FEW = 5 };

enum {
    PIECE = 0,
    MOVE_KIND = PIECE + KINDS * THREATS,
    MOVE_RANK = MOVE_KIND + KINDS * THREATS,
    MARGIN = MOVE_RANK + RANKS,
    PLAYS_LEFT = MARGIN + RELATIONS * MARGINS,
    WEAK_PLAYS = PLAYS_LEFT + PLAYS,
    CARDS_LEFT = WEAK_PLAYS + 3 * PLAYS,
    WILDS_LEFT = CARDS_LEFT + SIZES,
    DAMAGE = WILDS_LEFT + FEW,
    OPTION_ROWS = DAMAGE + 20
};

enum {
    GAME = 0,
    SPARED = GAME + 2 * MAX_HANDS,
    TRICK = SPARED + FEW,
    LAST_KIND = TRICK + MAX_HANDS * 5,
    LAST_THREAT = LAST_KIND + 2 * KINDS,
    OTHER = LAST_THREAT + 2 * THREATS,
    PLAYS_NOW = OTHER + RELATIONS * SIZES,
    UNSEEN_HIGH = PLAYS_NOW + PLAYS,
    UNSEEN_SETS = UNSEEN_HIGH + 7 * FEW,
    UNSEEN_WILDS = UNSEEN_SETS + 4 * RANKS,
    SCENE_ROWS = UNSEEN_WILDS + FEW
};

#define WIDTH 64

typedef struct {
    int8_t options[OPTION_ROWS * WIDTH];
    int8_t scenes[SCENE_ROWS * 2 * WIDTH]; /* a row has the bias, and then the gate */
} Weights;
