/* The card play of three, at many tables at once, as arrays for a neural network.
 *
 * A `Table` is already a deck's moves, so here one table of players is a `Board`, and a
 * `Hall` has many. A step goes over them twice, both times without the GIL:
 *
 *   1. Make each board's move, deal again if that was the last, and list its new moves
 *      (boards.c). Only then is it known how long the arrays of moves will be.
 *   2. Fill in the arrays (encoding.c).
 *
 * The first pass reads one copy of the boards and writes another, and the two change
 * places only when all has gone well. So a step that fails has changed nothing.
 *
 * Each thread has a `Wing` of the hall: some neighbouring boards. What a board is dealt
 * depends on nothing but the seed, its index and how many deals it has had, so the
 * number of threads makes no difference to a result.
 *
 * Python gives the moves, which of them are bombs, and the rewards of each outcome. For
 * speed the core repeats these rules, each held to Python's by tests/rl/test_batch.py:
 *
 *   - what a seed deals (`board_deal`, from _cards/shuffling.py);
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
#define MOST_BOMBS 14 /* the rocket is one */

static inline int cards_dealt_to(int role)
{
    return role ? HAND_SIZE : HAND_SIZE + KITTY_SIZE;
}

/* Encoding */

#define VECTOR 54       /* bytes for some cards */
#define OBSERVATION 430 /* bytes */
#define RECENT 15       /* turns in a history */

/* What the player to move observes. */
typedef struct {
    int role, bombs;
    Counts hand, played[PLAYERS];
    Counts previous, before; /* the last two turns; empty for a pass, or for none */
} Sight;

/* Whether these cards can be in a game that has not ended. */
bool is_under_way(const Counts played[PLAYERS]);
void write_cards(Counts cards, char *vector);
void write_sight(const Sight *sight, char *observation);
PyObject *encode_cards(PyObject *module, PyObject *argument);
PyObject *encode_turn(PyObject *module, PyObject *args);

/* Boards */

typedef uint16_t MoveId;

typedef enum { NO_BOMB, BOMB, ROCKET } Blast;

/* The moves that some rules allow, numbered in order. The pass is the last of them, and
 * has a group of its own, which any play answers. */
typedef struct {
    const Table *table;
    MoveId pass;
    Counts *cards;           /* by id */
    uint16_t *groups;        /* by id */
    char (*vectors)[VECTOR]; /* by id. Copying one is quicker than writing it. */
    MoveId starts[MAX_GROUPS + 1];
    GroupSet answers[MAX_GROUPS + 1];
    uint8_t blasts[MAX_GROUPS + 1];
} Numbering;

/* False means an exception. It must be freed all the same. */
bool numbering_init(Numbering *moves, Table *table, uint32_t forbidden,
                    const char *blasts);
void numbering_free(Numbering *moves);

typedef struct {
    Counts hands[PLAYERS], played[PLAYERS];
    uint64_t deals;        /* how many the seed has given it */
    MoveId recent[RECENT]; /* the latest last */
    uint8_t turn, bombs, had_rocket, landlord_plays;
    uint16_t choices; /* how many legal moves it has */
    int8_t ended;     /* the outcome of the deal that its last step ended, or GOES_ON */
} Board;

/* By whether the landlord won, the bombs, the rocket and the spring. */
#define OUTCOMES (2 * (MOST_BOMBS + 1) * 2 * 2)
#define GOES_ON (-1)

void board_deal(Board *board, const Numbering *moves, const uint64_t seed[2],
                uint64_t index);
/* Makes a legal move, and returns the deal's outcome or GOES_ON. */
int board_play(Board *board, const Numbering *moves, MoveId move);
/* Lists the legal moves, and sets `choices`. `legal` needs room for every move. */
void board_list(Board *board, const Numbering *moves, MoveId *legal);

#define DIGEST 64       /* bytes */
#define MOST_HASHED 111 /* bytes, which are all that fit in one block */

void sha512(const char *text, size_t length, uint8_t digest[DIGEST]);

/* The hall */

typedef struct Hall Hall;

/* One copy of a wing's boards, and all their legal moves in a row. */
typedef struct {
    Board *boards;
    MoveId *legal;
    size_t count, capacity;
} Floor;

typedef struct {
    const Hall *hall;
    Helper *helper;     /* NULL in the first wing, which the calling thread takes */
    size_t first, size; /* of its boards in the hall */
    size_t first_move;  /* in the arrays that are being filled */
    Floor now, next;
    enum { FINE, BAD_CHOICE, NO_MEMORY } status;
    size_t at_fault; /* the board with the bad choice */
} Wing;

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

struct Hall {
    PyObject_HEAD
    PyObject *table;
    Numbering moves;
    float rewards[OUTCOMES][PLAYERS];
    uint64_t seed[2]; /* the high half first */
    int skips_forced, shows_hidden;
    size_t size, wing_count;
    Wing *wings;
    void *user; /* set during a call, which has these: */
    enum { SEATING, DEALING, PLAYING } job;
    const char *choices;
    char *arrays[ARRAYS];
};

/* The two passes, as tasks for a Wing. */
void wing_advance(void *wing);
void wing_show(void *wing);

extern PyType_Spec hall_spec;

#endif
