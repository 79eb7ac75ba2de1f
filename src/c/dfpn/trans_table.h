/* The transposition table, which all threads share.
 *
 * It stores whole keys, so it never confuses two nodes. It grows up to a limit. After
 * that, a new entry replaces the one in its bucket that took the least work.
 */
#pragma once

#include "../base/random.h"
#include "../search/search.h"

#define MAX_NUMBER 1e18f /* the largest proof number */

/* For each side, an estimate of the work needed to prove that it wins. A number is 0
 * exactly when that win is proved. The other number is then the size of the proof. */
typedef struct {
    float of[2];
} ProofNumbers;

static inline bool is_proved(ProofNumbers numbers)
{
    return numbers.of[0] == 0 || numbers.of[1] == 0;
}

#define BUCKET_SIZE 5

typedef struct {                /* one cache line */
    uint64_t keys[BUCKET_SIZE]; /* 0 for an empty slot */
    uint32_t values[BUCKET_SIZE];
    Flag in_use;
} Bucket;

typedef struct {
    Bucket *buckets;
    size_t count, max_count; /* of buckets */
    bool is_shared;
} TransTable;

void tt_init(TransTable *tt, size_t max_bytes);

/* Allocates the table, or enlarges it. No other thread may be using it. */
void tt_grow(TransTable *tt, Search *search);
/* Returns whether it filled an empty slot. An estimate never overwrites a proof. */
bool tt_store(TransTable *tt, uint64_t key, ProofNumbers numbers, float work);

static inline Bucket *tt_bucket(const TransTable *tt, uint64_t key)
{
    return tt->buckets + bucket_index(tt->count, key);
}

/* A value has the two proof numbers in 12 bits each, and the work in 8. Each is a
 * shortened float: 6 bits of exponent, counted from 0.5, and the top of the
 * mantissa. */

#define BITS_OF_A_HALF 0x3F000000u

static inline float from_code(uint32_t code, int width)
{
    uint32_t bits = code ? (code << (29 - width)) + BITS_OF_A_HALF : 0;
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline ProofNumbers numbers_in(uint32_t value)
{
    return (ProofNumbers){
        {from_code(value & 4095, 12), from_code(value >> 12 & 4095, 12)}};
}

static inline float work_in(uint32_t value)
{
    return from_code(value >> 24, 8);
}

/* Returns a node's value, or 0. A thread never waits for a bucket that another is
 * using, because missing an entry only costs time. */
static inline uint32_t tt_probe(const TransTable *tt, uint64_t key)
{
    Bucket *bucket = tt_bucket(tt, key);
    if (tt->is_shared && !try_set_flag(&bucket->in_use))
        return 0;
    uint32_t value = 0;
    for (int i = 0; i < BUCKET_SIZE; i++)
        value |= bucket->values[i] & (0u - (bucket->keys[i] == key));
    if (tt->is_shared)
        clear_flag(&bucket->in_use);
    return value;
}
