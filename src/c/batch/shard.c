#include "shard.h"

static inline void put_index(char *array, size_t index, size_t value)
{
    int64_t wide = (int64_t)value;
    memcpy(array + index * sizeof wide, &wide, sizeof wide);
}

/* Reads a choice only once. Another thread could change it between check and use. */
static inline uint64_t read_once(const char *array, size_t index)
{
    uint64_t value;
    memcpy(&value, array + index * sizeof value, sizeof value);
    volatile uint64_t kept = value;
    return kept;
}

/* Makes room for the legal moves of one more table, however many it has. */
static bool make_room(Buffer *buffer, const ActionSpace *moves)
{
    size_t most = (size_t)moves->pass + 1; /* the pass has the highest id */
    if (buffer->capacity - buffer->count >= most)
        return true;
    size_t capacity = 2 * buffer->count + most;
    MoveId *legal = PyMem_RawRealloc(buffer->legal, capacity * sizeof *legal);
    if (!legal)
        return false;
    buffer->legal = legal;
    buffer->capacity = capacity;
    return true;
}

/* Makes a move, and then any forced moves if the batch plays those by itself. Lists the
 * next legal moves, and returns the outcome. If the deal ends, the caller deals again.
 * A first lead is never forced, so it need not call this again. */
static int play_on(const Context *context, Table *table, MoveId move, MoveId *legal)
{
    for (;; move = legal[0]) {
        int outcome = table_play(table, &context->moves, move);
        if (outcome != NOT_ENDED)
            return outcome;
        table_list_moves(table, &context->moves, legal);
        if (!context->skips_forced || table->choices != 1)
            return NOT_ENDED;
    }
}

void shard_advance(void *argument)
{
    Shard *shard = argument;
    const Context *context = shard->context;
    const MoveId *offered = shard->now.legal;
    Buffer next = shard->next; /* a copy, as shards may share a cache line */
    next.count = 0;
    shard->status = STEP_OK;
    for (size_t i = 0; i < shard->size; i++) {
        if (!make_room(&next, &context->moves)) {
            shard->status = NO_MEMORY;
            break;
        }
        size_t index = shard->first + i;
        Table *table = &next.tables[i];
        MoveId *legal = next.legal + next.count;
        int outcome = NOT_ENDED;
        if (context->job != LOADING)
            *table = shard->now.tables[i];
        if (context->job == PLAYING) {
            uint64_t choice = read_once(context->choices, index);
            if (choice >= table->choices) {
                shard->status = BAD_CHOICE;
                shard->bad_table = index;
                break;
            }
            MoveId move = offered[choice];
            offered += table->choices;
            outcome = play_on(context, table, move, legal);
        }
        if (context->job == DEALING || outcome != NOT_ENDED)
            table_deal(table, &context->moves, context->seed, index);
        if (context->job != PLAYING || outcome != NOT_ENDED)
            table_list_moves(table, &context->moves, legal);
        if (context->job != LOADING)
            table->ended = (int8_t)outcome;
        next.count += table->choices;
    }
    shard->next = next;
}

static inline void put_vectors(char *out, const ActionSpace *moves, const MoveId *ids,
                               size_t count)
{
    char (*vectors)[VECTOR_SIZE] = moves->vectors;
    for (size_t i = 0; i < count; i++)
        memcpy(out + i * VECTOR_SIZE, vectors[ids[i]], VECTOR_SIZE);
}

static void encode_table(const Context *context, const Table *table, size_t index)
{
    char *const *arrays = context->arrays;
    Observation obs;
    obs.role = table->turn;
    obs.bombs = table->bombs;
    obs.hand = table->hands[table->turn];
    memcpy(obs.played, table->played, sizeof obs.played);
    obs.previous = context->moves.cards[table->recent[HISTORY_LENGTH - 1]];
    obs.before = context->moves.cards[table->recent[HISTORY_LENGTH - 2]];
    write_observation(&obs, arrays[OBSERVATION_ARRAY] + index * OBSERVATION_SIZE);
    put_vectors(arrays[HISTORY_ARRAY] + index * HISTORY_LENGTH * VECTOR_SIZE,
                &context->moves, table->recent, HISTORY_LENGTH);
    put_index(arrays[ROLE_ARRAY], index, table->turn);
    static const float none[PLAYERS];
    arrays[DONE_ARRAY][index] = table->ended != NOT_ENDED;
    memcpy(arrays[REWARDS_ARRAY] + index * sizeof none,
           table->ended == NOT_ENDED ? none : context->rewards[table->ended],
           sizeof none);
    for (size_t i = 0; context->shows_hidden && i < PLAYERS - 1; i++)
        put_cards(arrays[HIDDEN_ARRAY] + (index * (PLAYERS - 1) + i) * VECTOR_SIZE,
                  table->hands[(table->turn + 1 + i) % PLAYERS]);
}

void shard_encode(void *argument)
{
    const Shard *shard = argument;
    const Context *context = shard->context;
    const Buffer *buffer = &shard->next;
    size_t offset = shard->first_move;
    for (size_t i = 0; i < shard->size; i++) {
        encode_table(context, &buffer->tables[i], shard->first + i);
        offset += buffer->tables[i].choices;
        put_index(context->arrays[OFFSETS_ARRAY], shard->first + i + 1, offset);
    }
    if (!shard->first)
        put_index(context->arrays[OFFSETS_ARRAY], 0, 0);
    /* Use local copies, or the compiler must reload these after every write. */
    char *ids = context->arrays[IDS_ARRAY], *classes = context->arrays[CLASSES_ARRAY];
    const uint16_t *groups = context->moves.groups;
    const MoveId *legal = buffer->legal;
    const size_t first = shard->first_move, count = buffer->count;
    for (size_t i = 0; i < count; i++) {
        MoveId id = legal[i];
        put_index(ids, first + i, id);
        put_index(classes, first + i, groups[id]);
    }
    put_vectors(context->arrays[MOVES_ARRAY] + first * VECTOR_SIZE, &context->moves,
                legal, count);
}
