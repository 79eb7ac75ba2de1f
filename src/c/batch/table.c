/* One table of three players: dealing, listing its moves and making one. */
#include "batch.h"

#include <string.h>

bool numbering_init(Numbering *moves, Table *table, uint32_t forbidden,
                    const char *blasts)
{
    size_t most = 1;
    for (int place = 0; place < table->group_count; place++) {
        const Group *group = table_group(table, place);
        if (!group)
            return false;
        most += group->count;
    }
    if (!require(most <= UINT16_MAX, "too many moves"))
        return false;
    moves->table = table;
    moves->cards = PyMem_RawCalloc(most, sizeof *moves->cards);
    moves->groups = PyMem_RawCalloc(most, sizeof *moves->groups);
    moves->vectors = PyMem_RawCalloc(most, sizeof *moves->vectors);
    if (!moves->cards || !moves->groups || !moves->vectors) {
        PyErr_NoMemory();
        return false;
    }
    MoveId id = 0;
    for (int place = 0; place < table->group_count; place++) {
        const Group *group = table_group(table, place);
        for (size_t i = 0; i < group->count; i++) {
            if (!(group->entries[i].traits & forbidden)) {
                moves->cards[id] = group->entries[i].cards;
                write_cards(moves->cards[id], moves->vectors[id]);
                moves->groups[id++] = (uint16_t)place;
            }
        }
        moves->starts[place + 1] = id;
        moves->answers[place] = group->answers;
        moves->blasts[place] = (uint8_t)blasts[place];
        add_group(&moves->answers[table->group_count], place);
    }
    moves->pass = id;
    moves->groups[id] = (uint16_t)table->group_count;
    return true;
}

void numbering_free(Numbering *moves)
{
    PyMem_RawFree(moves->cards);
    PyMem_RawFree(moves->groups);
    PyMem_RawFree(moves->vectors);
}

/* Writes the text that is hashed for a seed of four words, and returns its length. */
static size_t seed_text(const uint64_t words[4], char text[MOST_HASHED])
{
    static const char prefix[] = "doudizhu:";
    size_t start = sizeof prefix - 1, length = start;
    memcpy(text, prefix, start);
    for (int i = 0; i < 4; i++) {
        for (int shift = 60; shift >= 0; shift -= 4) {
            uint64_t digit = words[i] >> shift & 15;
            text[length] = "0123456789abcdef"[digit];
            length += digit || length > start; /* a leading zero is overwritten */
        }
    }
    return length;
}

void board_deal(Board *board, const Numbering *moves, const uint64_t seed[2],
                uint64_t index)
{
    *board = (Board){.deals = board->deals + 1};
    for (int i = 0; i < RECENT; i++)
        board->recent[i] = moves->pass;
    const uint64_t words[] = {seed[0], seed[1], board->deals, index};
    char text[MOST_HASHED];
    uint8_t digest[DIGEST], ranks[MAX_SIZE];
    sha512(text, seed_text(words, text), digest);
    int count = shuffle_cards(WHOLE_DECK, digest, DIGEST, ranks);
    /* After the three hands, the kitty goes to hand 0. */
    for (int i = 0; i < count; i++)
        board->hands[i / HAND_SIZE % PLAYERS] += (Counts)1 << 4 * ranks[i];
}

static int outcome_of(const Board *board, bool landlord_won)
{
    bool spring = landlord_won ? !(board->played[1] | board->played[2])
                               : board->landlord_plays == 1;
    int index = landlord_won * (MOST_BOMBS + 1) + board->bombs;
    return (index * 2 + board->had_rocket) * 2 + spring;
}

int board_play(Board *board, const Numbering *moves, MoveId move)
{
    int role = board->turn, blast = moves->blasts[moves->groups[move]];
    board->hands[role] -= moves->cards[move];
    board->played[role] += moves->cards[move];
    memmove(board->recent, board->recent + 1, (RECENT - 1) * sizeof(MoveId));
    board->recent[RECENT - 1] = move;
    if (blast != NO_BOMB && board->bombs < MOST_BOMBS) {
        board->bombs++;
        board->had_rocket |= blast == ROCKET;
    }
    board->landlord_plays += (role == 0) & (move != moves->pass);
    board->turn = (uint8_t)((role + 1) % PLAYERS);
    return board->hands[role] ? GOES_ON : outcome_of(board, role == 0);
}

/* Returns the latest play of the other two, or the pass if both have passed. */
static inline MoveId to_beat(const Board *board, const Numbering *moves)
{
    MoveId previous = board->recent[RECENT - 1], before = board->recent[RECENT - 2];
    return previous != moves->pass ? previous : before;
}

void board_list(Board *board, const Numbering *moves, MoveId *legal)
{
    Counts hand = board->hands[board->turn];
    MoveId last = to_beat(board, moves), *next = legal;
    GroupSet groups = bodies_in(moves->table, hand);
    intersect(&groups, &moves->answers[moves->groups[last]]);
    FOR_EACH_GROUP (place, groups) {
        for (size_t id = moves->starts[place], end = moves->starts[place + 1]; id < end;
             id++) {
            *next = (MoveId)id; /* kept or overwritten: a branch would often miss */
            next += holds(hand, moves->cards[id]);
        }
    }
    *next = moves->pass;
    board->choices = (uint16_t)(next - legal + (last != moves->pass));
}
