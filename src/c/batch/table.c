#include "table.h"
#include "../base/sha512.h"
#include "../core/shuffle.h"

bool action_space_init(ActionSpace *moves, MoveTable *move_table, uint32_t forbidden,
                       const char *bomb_kinds)
{
    size_t most = 1;
    for (int index = 0; index < move_table->group_count; index++) {
        const Group *group = table_group(move_table, index);
        if (!group)
            return false;
        most += group->count;
    }
    if (!require(most <= UINT16_MAX, "too many moves"))
        return false;
    moves->move_table = move_table;
    moves->cards = PyMem_RawCalloc(most, sizeof *moves->cards);
    moves->groups = PyMem_RawCalloc(most, sizeof *moves->groups);
    moves->vectors = PyMem_RawCalloc(most, sizeof *moves->vectors);
    if (!require_memory(moves->cards && moves->groups && moves->vectors))
        return false;
    MoveId id = 0;
    for (int index = 0; index < move_table->group_count; index++) {
        const Group *group = table_group(move_table, index);
        for (size_t i = 0; i < group->count; i++) {
            if (!(group->entries[i].traits & forbidden)) {
                moves->cards[id] = group->entries[i].cards;
                put_cards(moves->vectors[id], moves->cards[id]);
                moves->groups[id++] = (uint16_t)index;
            }
        }
        moves->starts[index + 1] = id;
        moves->answers[index] = group->answers;
        moves->bomb_kinds[index] = (uint8_t)bomb_kinds[index];
        add_group(&moves->answers[move_table->group_count], index);
    }
    moves->pass = id;
    moves->groups[id] = (uint16_t)move_table->group_count;
    return true;
}

void action_space_free(ActionSpace *moves)
{
    PyMem_RawFree(moves->cards);
    PyMem_RawFree(moves->groups);
    PyMem_RawFree(moves->vectors);
}

/* Writes the text that is hashed for a seed of four words, and returns its length. */
static size_t seed_text(const uint64_t words[4], char text[SHA512_MAX_TEXT])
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

void table_deal(Table *table, const ActionSpace *moves, const uint64_t seed[2],
                uint64_t index)
{
    *table = (Table){.deals = table->deals + 1};
    for (int i = 0; i < HISTORY_LENGTH; i++)
        table->recent[i] = moves->pass;
    const uint64_t words[] = {seed[0], seed[1], table->deals, index};
    char text[SHA512_MAX_TEXT];
    uint8_t digest[SHA512_SIZE], ranks[MAX_SIZE];
    sha512(text, seed_text(words, text), digest);
    int count = shuffle_cards(WHOLE_DECK, digest, SHA512_SIZE, ranks);
    /* After the three hands, the kitty goes to hand 0. */
    for (int i = 0; i < count; i++)
        table->hands[i / HAND_SIZE % PLAYERS] += cards_of(ranks[i], 1);
}

static int outcome_of(const Table *table, bool landlord_won)
{
    bool spring = landlord_won ? !(table->played[1] | table->played[2])
                               : table->landlord_plays == 1;
    int index = landlord_won * (MAX_BOMBS + 1) + table->bombs;
    return (index * 2 + table->had_rocket) * 2 + spring;
}

int table_play(Table *table, const ActionSpace *moves, MoveId move)
{
    int role = table->turn, bomb_kind = moves->bomb_kinds[moves->groups[move]];
    table->hands[role] -= moves->cards[move];
    table->played[role] += moves->cards[move];
    memmove(table->recent, table->recent + 1, (HISTORY_LENGTH - 1) * sizeof(MoveId));
    table->recent[HISTORY_LENGTH - 1] = move;
    if (bomb_kind != NO_BOMB && table->bombs < MAX_BOMBS) {
        table->bombs++;
        table->had_rocket |= bomb_kind == ROCKET;
    }
    table->landlord_plays += (role == 0) & (move != moves->pass);
    table->turn = (uint8_t)((role + 1) % PLAYERS);
    return table->hands[role] ? NOT_ENDED : outcome_of(table, role == 0);
}

/* Returns the latest play of the other two, or the pass if both have passed. */
static inline MoveId to_beat(const Table *table, const ActionSpace *moves)
{
    MoveId previous = table->recent[HISTORY_LENGTH - 1],
           before = table->recent[HISTORY_LENGTH - 2];
    return previous != moves->pass ? previous : before;
}

void table_list_moves(Table *table, const ActionSpace *moves, MoveId *legal)
{
    Counts hand = table->hands[table->turn];
    MoveId last = to_beat(table, moves), *next = legal;
    GroupSet groups = bodies_in(moves->move_table, hand);
    intersect(&groups, &moves->answers[moves->groups[last]]);
    FOR_EACH_GROUP (index, groups) {
        for (size_t id = moves->starts[index], end = moves->starts[index + 1]; id < end;
             id++) {
            *next = (MoveId)id; /* always written: a branch would mispredict */
            next += holds(hand, moves->cards[id]);
        }
    }
    *next = moves->pass;
    table->choices = (uint16_t)(next - legal + (last != moves->pass));
}
