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

extern const char CARD_PLACES[256][8];

/* Encodes some cards, and returns the address after them. */
static inline char *put_cards(char *out, Counts cards)
{
    for (int i = 0; i < 6; i++)
        memcpy(out + 8 * i, CARD_PLACES[cards >> 8 * i & 255], 8);
    memcpy(out + 48, CARD_PLACES[cards >> 48 & 255], 4); /* the 2s */
    out[52] = (char)count_of(cards, RANKS - 2);
    out[53] = (char)count_of(cards, RANKS - 1);
    return out + VECTOR_SIZE;
}

/* Whether the cards that were played are valid, and every hand still has a card. */
bool is_in_progress(const Counts played[PLAYERS]);
void write_observation(const Observation *observation, char *out);
PyObject *encode_cards(PyObject *module, PyObject *argument);
PyObject *encode_turn(PyObject *module, PyObject *args);
