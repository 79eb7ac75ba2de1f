/* One thread's range of tables, and the two passes of a step. See batch.h. */
#pragma once

#include "../base/threads.h"
#include "table.h"

/* The arrays of a step, in the order of _core/batch.py. */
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

typedef enum { LOADING, DEALING, PLAYING } Job;

/* What all shards read. */
typedef struct {
    ActionSpace moves;
    float rewards[OUTCOMES][PLAYERS];
    uint64_t seed[2]; /* the high half first */
    int skips_forced, shows_hidden;
    /* The rest describes the current call. */
    Job job;
    const char *choices;
    char *arrays[ARRAYS];
} Context;

/* One copy of a shard's tables, and all their legal moves in one array. */
typedef struct {
    Table *tables;
    MoveId *legal;
    size_t count, capacity;
} Buffer;

typedef struct {
    const Context *context;
    Thread *thread;     /* NULL for the first shard, which the caller runs */
    size_t first, size; /* its range of tables in the batch */
    size_t first_move;  /* where its moves start in the output arrays */
    Buffer now, next;
    enum { STEP_OK, BAD_CHOICE, NO_MEMORY } status;
    size_t bad_table; /* the table whose choice was out of range */
} Shard;

/* Each is a Task whose argument is a Shard. */
void shard_advance(void *shard);
void shard_encode(void *shard);
