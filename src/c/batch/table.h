/* One table of three players: dealing, listing the legal moves, and making one.
 *
 * Python supplies the moves, the bomb kinds and the rewards. For speed, the C repeats
 * three rules, which tests/rl/test_batch.py compares with Python's:
 *
 *   - which cards a seed deals (table_deal, from _cards/shuffle.py);
 *   - the order of turns and the free lead (to_beat, from _play/turns.py);
 *   - what counts as a spring (outcome_of, from _game/card_play.py).
 */
#pragma once

#include "../core/move_table.h"
#include "encoding.h"

typedef uint16_t MoveId;

typedef enum { NO_BOMB, BOMB, ROCKET } BombKind;

/* The moves that some rules allow, with consecutive ids. The pass has the last id. It
 * has a group of its own, which every play answers. */
typedef struct {
    const MoveTable *move_table;
    MoveId pass;
    Counts *cards;                /* by id */
    uint16_t *groups;             /* by id */
    char (*vectors)[VECTOR_SIZE]; /* by id; copying beats encoding again */
    MoveId starts[MAX_GROUPS + 1];
    GroupSet answers[MAX_GROUPS + 1];
    uint8_t bomb_kinds[MAX_GROUPS + 1];
} ActionSpace;

/* Returns false with an exception. Call action_space_free even then. */
bool action_space_init(ActionSpace *moves, MoveTable *move_table, uint32_t forbidden,
                       const char *bomb_kinds);
void action_space_free(ActionSpace *moves);

typedef struct {
    Counts hands[PLAYERS], played[PLAYERS];
    uint64_t deals;                /* how many deals this table has had */
    MoveId recent[HISTORY_LENGTH]; /* the latest is last */
    uint8_t turn, bombs, had_rocket, landlord_plays;
    uint16_t choices; /* the number of legal moves */
    int8_t ended;     /* the outcome, if the last step ended a deal */
} Table;

/* An outcome encodes the winner, the number of bombs, the rocket and the spring. */
#define OUTCOMES (2 * (MAX_BOMBS + 1) * 2 * 2)
#define NOT_ENDED (-1)

void table_deal(Table *table, const ActionSpace *moves, const uint64_t seed[2],
                uint64_t index);
/* Makes a legal move. Returns the outcome of the deal, or NOT_ENDED. */
int table_play(Table *table, const ActionSpace *moves, MoveId move);
/* Lists the legal moves, and sets `choices`. `legal` needs room for every move. */
void table_list_moves(Table *table, const ActionSpace *moves, MoveId *legal);
