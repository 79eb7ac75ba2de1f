/* The features of a turn (the *scene*) and of each option. _core/features.py explains
 * each one. A State has all the hands, but the features use only what the mover knows:
 * their own cards, the sizes of the other hands, and all unseen cards as one pile. */
#pragma once

#include "bot.h"

typedef struct {
    int count;
    uint16_t rows[40];
} Features;

/* What could beat a play: the bodies in the unseen cards, and the largest hand. */
typedef struct {
    GroupSet bodies;
    int max_cards;
} Opposition;

/* The facts that all options of a turn share. */
typedef struct {
    const State *state;
    Opposition opposition;
    int cost;                                   /* of the mover's plan */
    int relations[MAX_HANDS], sizes[MAX_HANDS]; /* of the others; index 1 moves next */
} Scene;

void describe_scene(Bot *bot, const State *state, Scene *scene, Features *features);
void describe_option(Bot *bot, const Scene *scene, Option option, Features *features);
