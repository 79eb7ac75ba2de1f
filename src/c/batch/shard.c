/* The two passes of a step, over the boards of one thread. Neither has the GIL. */
#include "batch.h"

#include <string.h>

static inline void put_index(char *array, size_t place, size_t value)
{
    int64_t wide = (int64_t)value;
    memcpy(array + place * sizeof wide, &wide, sizeof wide);
}

/* Another thread may be writing the array, and what is checked must be what is used. */
static inline uint64_t read_once(const char *array, size_t place)
{
    uint64_t value;
    memcpy(&value, array + place * sizeof value, sizeof value);
    volatile uint64_t kept = value;
    return kept;
}

/* Makes sure that one more board's moves fit, however many they are. */
static bool make_room(Floor *floor, const Numbering *moves)
{
    size_t most = (size_t)moves->pass + 1;
    if (floor->capacity - floor->count >= most)
        return true;
    size_t capacity = 2 * floor->count + most;
    MoveId *legal = PyMem_RawRealloc(floor->legal, capacity * sizeof *legal);
    if (!legal)
        return false;
    floor->legal = legal;
    floor->capacity = capacity;
    return true;
}

/* Makes a move and any forced ones to skip, lists the next, and returns the outcome.
 * No first lead is forced, so at most one deal ends. */
static int play_on(const Hall *hall, Board *board, MoveId move, MoveId *legal)
{
    for (;; move = legal[0]) {
        int outcome = board_play(board, &hall->moves, move);
        if (outcome != GOES_ON)
            return outcome;
        board_list(board, &hall->moves, legal);
        if (!hall->skips_forced || board->choices != 1)
            return GOES_ON;
    }
}

void wing_advance(void *argument)
{
    Wing *wing = argument;
    const Hall *hall = wing->hall;
    const MoveId *offered = wing->now.legal;
    Floor next = wing->next; /* a copy, as wings may share a line of the cache */
    next.count = 0;
    wing->status = FINE;
    for (size_t i = 0; i < wing->size; i++) {
        if (!make_room(&next, &hall->moves)) {
            wing->status = NO_MEMORY;
            break;
        }
        size_t index = wing->first + i;
        Board *board = &next.boards[i];
        MoveId *legal = next.legal + next.count;
        int outcome = GOES_ON;
        if (hall->job != SEATING)
            *board = wing->now.boards[i];
        if (hall->job == PLAYING) {
            uint64_t choice = read_once(hall->choices, index);
            if (choice >= board->choices) {
                wing->status = BAD_CHOICE;
                wing->at_fault = index;
                break;
            }
            MoveId move = offered[choice];
            offered += board->choices;
            outcome = play_on(hall, board, move, legal);
        }
        if (hall->job == DEALING || outcome != GOES_ON)
            board_deal(board, &hall->moves, hall->seed, index);
        if (hall->job != PLAYING || outcome != GOES_ON)
            board_list(board, &hall->moves, legal);
        if (hall->job != SEATING)
            board->ended = (int8_t)outcome;
        next.count += board->choices;
    }
    wing->next = next;
}

static inline void put_vectors(char *out, const Numbering *moves, const MoveId *ids,
                               size_t count)
{
    char (*vectors)[VECTOR] = moves->vectors;
    for (size_t i = 0; i < count; i++)
        memcpy(out + i * VECTOR, vectors[ids[i]], VECTOR);
}

static void show_board(const Hall *hall, const Board *board, size_t index)
{
    char *const *arrays = hall->arrays;
    Sight sight;
    sight.role = board->turn;
    sight.bombs = board->bombs;
    sight.hand = board->hands[board->turn];
    memcpy(sight.played, board->played, sizeof sight.played);
    sight.previous = hall->moves.cards[board->recent[RECENT - 1]];
    sight.before = hall->moves.cards[board->recent[RECENT - 2]];
    write_sight(&sight, arrays[OBSERVATION_ARRAY] + index * OBSERVATION);
    put_vectors(arrays[HISTORY_ARRAY] + index * RECENT * VECTOR, &hall->moves,
                board->recent, RECENT);
    put_index(arrays[ROLE_ARRAY], index, board->turn);
    static const float none[PLAYERS];
    arrays[DONE_ARRAY][index] = board->ended != GOES_ON;
    memcpy(arrays[REWARDS_ARRAY] + index * sizeof none,
           board->ended == GOES_ON ? none : hall->rewards[board->ended], sizeof none);
    for (size_t i = 0; hall->shows_hidden && i < PLAYERS - 1; i++)
        write_cards(board->hands[(board->turn + 1 + i) % PLAYERS],
                    arrays[HIDDEN_ARRAY] + (index * (PLAYERS - 1) + i) * VECTOR);
}

void wing_show(void *argument)
{
    const Wing *wing = argument;
    const Hall *hall = wing->hall;
    const Floor *floor = &wing->next;
    size_t offset = wing->first_move;
    for (size_t i = 0; i < wing->size; i++) {
        show_board(hall, &floor->boards[i], wing->first + i);
        offset += floor->boards[i].choices;
        put_index(hall->arrays[OFFSETS_ARRAY], wing->first + i + 1, offset);
    }
    if (!wing->first)
        put_index(hall->arrays[OFFSETS_ARRAY], 0, 0);
    /* Copied out, or the compiler must read them again after each byte is written. */
    char *ids = hall->arrays[IDS_ARRAY], *classes = hall->arrays[CLASSES_ARRAY];
    const uint16_t *groups = hall->moves.groups;
    const MoveId *legal = floor->legal;
    const size_t first = wing->first_move, count = floor->count;
    for (size_t i = 0; i < count; i++) {
        MoveId id = legal[i];
        put_index(ids, first + i, id);
        put_index(classes, first + i, groups[id]);
    }
    put_vectors(hall->arrays[MOVES_ARRAY] + first * VECTOR, &hall->moves, legal, count);
}
