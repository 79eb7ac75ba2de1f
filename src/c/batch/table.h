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

/* The moves that some rules allow, numbered in order. The pass is the last of them, and
 * has a group of its own, which any play answers. */
typedef struct {
    const MoveTable *move_table;
    MoveId pass;
    Counts *cards;                /* by id */
    uint16_t *groups;             /* by id */
    char (*vectors)[VECTOR_SIZE]; /* by id. Copying one is quicker than writing it. */
    MoveId starts[MAX_GROUPS + 1];
    GroupSet answers[MAX_GROUPS + 1];
    uint8_t bomb_kinds[MAX_GROUPS + 1];
} ActionSpace;

/* False means an exception. It must be freed all the same. */
bool action_space_init(ActionSpace *moves, MoveTable *move_table, uint32_t forbidden,
                       const char *bomb_kinds);
void action_space_free(ActionSpace *moves);

typedef struct {
    Counts hands[PLAYERS], played[PLAYERS];
    uint64_t deals;                /* how many the seed has given it */
    MoveId recent[HISTORY_LENGTH]; /* the latest last */
    uint8_t turn, bombs, had_rocket, landlord_plays;
    uint16_t choices; /* how many legal moves it has */
    int8_t ended;     /* the outcome of the deal that its last step ended, or GOES_ON */
} Table;

/* By whether the landlord won, the bombs, the rocket and the spring. */
#define OUTCOMES (2 * (MAX_BOMBS + 1) * 2 * 2)
#define NOT_ENDED (-1)

void table_deal(Table *table, const ActionSpace *moves, const uint64_t seed[2],
                uint64_t index);
/* Makes a legal move, and returns the deal's outcome or GOES_ON. */
int table_play(Table *table, const ActionSpace *moves, MoveId move);
/* Lists the legal moves, and sets `choices`. `legal` needs room for every move. */
void table_list_moves(Table *table, const ActionSpace *moves, MoveId *legal);
