/* The card play of three, at many tables at once, as arrays for a neural network.
 *
 * A `MoveTable` is already a deck's moves, so here one table of players is a `Table`,
 * and a `Batch` has many. A step goes over them twice, both times without the GIL:
 *
 *   1. Make each board's move, deal again if that was the last, and list its new moves
 *      (boards.c). Only then is it known how long the arrays of moves will be.
 *   2. Fill in the arrays (encoding.c).
 *
 * The first pass reads one copy of the boards and writes another, and the two change
 * places only when all has gone well. So a step that fails has changed nothing.
 *
 * Each thread has a `Shard` of the hall: some neighbouring boards. What a board is
 * dealt depends on nothing but the seed, its index and how many deals it has had, so
 * the number of threads makes no difference to a result.
 *
 * Python gives the moves, which of them are bombs, and the rewards of each outcome. For
 * speed the core repeats these rules, each held to Python's by tests/rl/test_batch.py:
 *
 *   - what a seed deals (`table_deal`, from _cards/shuffling.py);
 *   - the order of turns and the free lead (`to_beat`, from _play/turns.py);
 *   - what a spring is (`outcome_of`, from _game/card_play.py).
 */
#ifndef DOUDIZHU_BATCH_H
#define DOUDIZHU_BATCH_H

#include "../base/threads.h"

#define PLAYERS 3
#define WHOLE_DECK UINT64_C(0x114444444444444)
#define HAND_SIZE 17
#define KITTY_SIZE 3
#define MAX_BOMBS 14 /* the rocket is one */

static inline int cards_dealt_to(int role)
{
    return role ? HAND_SIZE : HAND_SIZE + KITTY_SIZE;
}

/* Encoding */

#define VECTOR_SIZE 54       /* bytes for some cards */
#define OBSERVATION_SIZE 430 /* bytes */
#define HISTORY_LENGTH 15    /* turns in a history */

/* What the player to move observes. */
typedef struct {
    int role, bombs;
    Counts hand, played[PLAYERS];
    Counts previous, before; /* the last two turns; empty for a pass, or for none */
} Observation;

/* Whether these cards can be in a game that has not ended. */
bool is_in_progress(const Counts played[PLAYERS]);
void write_cards(Counts cards, char *vector);
void write_observation(const Observation *observation, char *out);
PyObject *encode_cards(PyObject *module, PyObject *argument);
PyObject *encode_turn(PyObject *module, PyObject *args);

/* Boards */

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

#define SHA512_SIZE 64      /* bytes */
#define SHA512_MAX_TEXT 111 /* bytes, which are all that fit in one block */

void sha512(const char *text, size_t length, uint8_t digest[SHA512_SIZE]);

/* The hall */

typedef struct Batch Batch;

/* One copy of a wing's boards, and all their legal moves in a row. */
typedef struct {
    Table *tables;
    MoveId *legal;
    size_t count, capacity;
} Buffer;

typedef struct {
    const Batch *batch;
    Thread *thread;     /* NULL in the first wing, which the calling thread takes */
    size_t first, size; /* of its boards in the hall */
    size_t first_move;  /* in the arrays that are being filled */
    Buffer now, next;
    enum { STEP_OK, BAD_CHOICE, NO_MEMORY } status;
    size_t bad_table; /* the board with the bad choice */
} Shard;

/* The arrays of a step, in the order of _core/hall.py. */
enum {
    ROLE_ARRAY,
    OBSERVATION_ARRAY,
    HISTORY_ARRAY,
    OFFSETS_ARRAY,
    IDS_ARRAY,
    MOVES_ARRAY,
    CLASSES_ARRAY,
    DONE_ARRAY,
    REWARDS_ARRAY,
    HIDDEN_ARRAY,
    ARRAYS
};

struct Batch {
    PyObject_HEAD
    PyObject *move_table;
    ActionSpace moves;
    float rewards[OUTCOMES][PLAYERS];
    uint64_t seed[2]; /* the high half first */
    int skips_forced, shows_hidden;
    size_t size, shard_count;
    Shard *shards;
    void *caller; /* set during a call, which has these: */
    enum { LOADING, DEALING, PLAYING } job;
    const char *choices;
    char *arrays[ARRAYS];
};

/* The two passes, as tasks for a Wing. */
void shard_advance(void *shard);
void shard_encode(void *shard);

extern PyType_Spec batch_spec;

#endif
