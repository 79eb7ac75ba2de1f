#include "encoding.h"

/* Maps a byte of counts, which is two ranks, to four bytes for each rank. As many of
 * the four are 1 as there are cards. For example, 0x31 gives 1 0 0 0 1 1 1 0. */
#define PLACES(n) (n) > 0, (n) > 1, (n) > 2, (n) > 3
#define BYTE(high, low) [16 * (high) + (low)] = {PLACES(low), PLACES(high)}
#define BYTES(high)                                                                    \
    BYTE(high, 0), BYTE(high, 1), BYTE(high, 2), BYTE(high, 3), BYTE(high, 4)
const char CARD_PLACES[256][8] = {BYTES(0), BYTES(1), BYTES(2), BYTES(3), BYTES(4)};

/* Writes how many cards a role has left, one-hot. The bytes must start as zeros. */
static inline char *mark_left(char *out, const Observation *obs, int role)
{
    out[cards_dealt_to(role) - size_of(obs->played[role]) - 1] = 1;
    return out + cards_dealt_to(role);
}

void write_observation(const Observation *obs, char *out)
{
    const Counts *played = obs->played;
    Counts previous = obs->previous, before = obs->before;
    Counts last = previous ? previous : before;
    out = put_cards(out, obs->hand);
    out = put_cards(out, WHOLE_DECK - obs->hand - played[0] - played[1] - played[2]);
    if (obs->role == 0) {
        out = put_cards(put_cards(put_cards(out, last), played[2]), played[1]);
        memset(out, 0, OBSERVATION_SIZE - 5 * VECTOR_SIZE);
        out = mark_left(mark_left(out, obs, 2), obs, 1);
    } else {
        int partner = PLAYERS - obs->role;
        out = put_cards(put_cards(put_cards(out, played[0]), played[partner]), last);
        out = put_cards(out, obs->role == 1 ? previous : before); /* the landlord's */
        out = put_cards(out, obs->role == 1 ? before : previous); /* the partner's */
        memset(out, 0, OBSERVATION_SIZE - 7 * VECTOR_SIZE);
        out = mark_left(mark_left(out, obs, 0), obs, partner);
    }
    out[obs->bombs] = 1;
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

PyObject *encode_cards(PyObject *Py_UNUSED(module), PyObject *argument)
{
    Counts cards;
    if (!convert_counts(argument, &cards))
        return NULL;
    char vector[VECTOR_SIZE];
    put_cards(vector, cards);
    return PyBytes_FromStringAndSize(vector, VECTOR_SIZE);
}

PyObject *encode_turn(PyObject *Py_UNUSED(module), PyObject *args)
{
    Observation obs;
    PyObject *played, *recent;
    Counts turns[HISTORY_LENGTH];
    if (!PyArg_ParseTuple(args, "iO&OOi:encode_turn", &obs.role, convert_counts,
                          &obs.hand, &played, &recent, &obs.bombs) ||
        !convert_counts_tuple(played, obs.played, PLAYERS) ||
        !convert_counts_tuple(recent, turns, HISTORY_LENGTH) ||
        !require(obs.role >= 0 && obs.role < PLAYERS && obs.bombs >= 0 &&
                     obs.bombs <= MAX_BOMBS && is_in_progress(obs.played),
                 "no such turn"))
        return NULL;
    char both[OBSERVATION_SIZE + HISTORY_LENGTH * VECTOR_SIZE];
    for (int i = 0; i < HISTORY_LENGTH; i++)
        put_cards(both + OBSERVATION_SIZE + i * VECTOR_SIZE, turns[i]);
    obs.previous = turns[HISTORY_LENGTH - 1];
    obs.before = turns[HISTORY_LENGTH - 2];
    write_observation(&obs, both);
    return PyBytes_FromStringAndSize(both, sizeof both);
}
