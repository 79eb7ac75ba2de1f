/* What a player observes, encoded as the input of DouZero's networks. The manual
 * describes the layout. */
#pragma once

#include "../core/counts.h"

#define PLAYERS 3
#define WHOLE_DECK UINT64_C(0x114444444444444)
#define HAND_SIZE 17
#define KITTY_SIZE 3
#define MAX_BOMBS 14 /* including the rocket */

static inline int cards_dealt_to(int role)
{
    return role ? HAND_SIZE : HAND_SIZE + KITTY_SIZE;
}

#define VECTOR_SIZE 54       /* bytes that encode some cards */
#define OBSERVATION_SIZE 430 /* bytes */
#define HISTORY_LENGTH 15    /* turns in a history */

/* What the player to move observes. */
typedef struct {
    int role, bombs;
    Counts hand, played[PLAYERS];
    Counts previous, before; /* the last two turns; 0 for a pass or no turn */
} Observation;

/* Whether the cards that were played are valid, and every hand still has a card. */
bool is_in_progress(const Counts played[PLAYERS]);
/* Encodes some cards, and returns the address after them. */
char *put_cards(char *out, Counts cards);
void write_observation(const Observation *observation, char *out);
PyObject *encode_cards(PyObject *module, PyObject *argument);
PyObject *encode_turn(PyObject *module, PyObject *args);
