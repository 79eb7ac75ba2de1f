/* What a player sees, as DouZero's networks take it. The manual has the layout. */
#include "batch.h"

#include <string.h>

/* For each byte of some counts, four places for each of its two ranks, of which as many
 * are 1 as there are cards: 0x31 gives 1, 0, 0, 0 and 1, 1, 1, 0. */
#define PLACES(n) (n) > 0, (n) > 1, (n) > 2, (n) > 3
#define BYTE(high, low) [16 * (high) + (low)] = {PLACES(low), PLACES(high)}
#define BYTES(high)                                                                    \
    BYTE(high, 0), BYTE(high, 1), BYTE(high, 2), BYTE(high, 3), BYTE(high, 4)
static const char places[256][8] = {BYTES(0), BYTES(1), BYTES(2), BYTES(3), BYTES(4)};

static inline char *put_cards(char *out, Counts cards)
{
    for (int i = 0; i < 6; i++)
        memcpy(out + 8 * i, places[cards >> 8 * i & 255], 8);
    memcpy(out + 48, places[cards >> 48 & 255], 4); /* the 2s */
    out[52] = (char)count_of(cards, RANKS - 2);
    out[53] = (char)count_of(cards, RANKS - 1);
    return out + VECTOR_SIZE;
}

void write_cards(Counts cards, char *vector)
{
    put_cards(vector, cards);
}

/* Marks, among zeros, how many cards a role has left. */
static inline char *mark_left(char *out, const Observation *observation, int role)
{
    out[cards_dealt_to(role) - size_of(observation->played[role]) - 1] = 1;
    return out + cards_dealt_to(role);
}

void write_observation(const Observation *observation, char *out)
{
    const Counts *played = observation->played;
    Counts previous = observation->previous, before = observation->before;
    Counts last = previous ? previous : before;
    out = put_cards(out, observation->hand);
    out = put_cards(out,
                    WHOLE_DECK - observation->hand - played[0] - played[1] - played[2]);
    if (observation->role == 0) {
        out = put_cards(put_cards(put_cards(out, last), played[2]), played[1]);
        memset(out, 0, OBSERVATION_SIZE - 5 * VECTOR_SIZE);
        out = mark_left(mark_left(out, observation, 2), observation, 1);
    } else {
        int partner = PLAYERS - observation->role;
        out = put_cards(put_cards(put_cards(out, played[0]), played[partner]), last);
        out = put_cards(out, observation->role == 1 ? previous
                                                    : before); /* the landlord's */
        out = put_cards(out,
                        observation->role == 1 ? before : previous); /* the partner's */
        memset(out, 0, OBSERVATION_SIZE - 7 * VECTOR_SIZE);
        out = mark_left(mark_left(out, observation, 0), observation, partner);
    }
    out[observation->bombs] = 1;
}

bool is_in_progress(const Counts played[PLAYERS])
{
    Counts stock = WHOLE_DECK;
    for (int role = 0; role < PLAYERS; role++) {
        if (!holds(stock, played[role]) ||
            size_of(played[role]) >= cards_dealt_to(role))
            return false;
        stock -= played[role];
    }
    return true;
}

PyObject *encode_cards(PyObject *module, PyObject *argument)
{
    (void)module;
    Counts cards;
    if (!convert_counts(argument, &cards))
        return NULL;
    char vector[VECTOR_SIZE];
    put_cards(vector, cards);
    return PyBytes_FromStringAndSize(vector, VECTOR_SIZE);
}

PyObject *encode_turn(PyObject *module, PyObject *args)
{
    (void)module;
    Observation observation;
    PyObject *recent;
    if (!PyArg_ParseTuple(
            args, "iO&(O&O&O&)O!i:encode_turn", &observation.role, convert_counts,
            &observation.hand, convert_counts, &observation.played[0], convert_counts,
            &observation.played[1], convert_counts, &observation.played[2],
            &PyTuple_Type, &recent, &observation.bombs) ||
        !require(observation.role >= 0 && observation.role < PLAYERS &&
                     observation.bombs >= 0 && observation.bombs <= MAX_BOMBS &&
                     is_in_progress(observation.played) &&
                     PyTuple_GET_SIZE(recent) == HISTORY_LENGTH,
                 "no such turn"))
        return NULL;
    char both[OBSERVATION_SIZE + HISTORY_LENGTH * VECTOR_SIZE];
    Counts turns[HISTORY_LENGTH];
    for (int i = 0; i < HISTORY_LENGTH; i++) {
        if (!convert_counts(PyTuple_GET_ITEM(recent, i), &turns[i]))
            return NULL;
        put_cards(both + OBSERVATION_SIZE + i * VECTOR_SIZE, turns[i]);
    }
    observation.previous = turns[HISTORY_LENGTH - 1];
    observation.before = turns[HISTORY_LENGTH - 2];
    write_observation(&observation, both);
    return PyBytes_FromStringAndSize(both, sizeof both);
}
