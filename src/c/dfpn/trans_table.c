#include "trans_table.h"
#include "../base/aligned_alloc.h"

#define GROWTH 4
#define MIN_BUCKETS 128 /* unless the memory limit allows fewer */

void tt_init(TransTable *tt, size_t max_bytes)
{
    /* The table takes 12/16 of the memory. During its last growth, the old buckets take
     * 3/16. The last 1/16 is for the lists of moves and the stacks of children. */
    size_t max_count = max_bytes / sizeof(Bucket) / 4 * 3;
    *tt = (TransTable){.max_count = max_count < 1            ? 1
                                    : max_count < UINT32_MAX ? max_count
                                                             : UINT32_MAX};
}

/* The inverse of from_code. The number must be 0, or from 1 to MAX_NUMBER. */
static inline uint32_t to_code(float number, int width)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits ? (bits - BITS_OF_A_HALF + (1u << (28 - width))) >> (29 - width) : 0;
}

static inline bool store_in_bucket(Bucket *bucket, uint64_t key, uint32_t value)
{
    int place = 0;
    for (int i = 0; i < BUCKET_SIZE; i++) {
        if (bucket->keys[i] == key) {
            if (!is_proved(numbers_in(bucket->values[i])))
                bucket->values[i] = value;
            return false;
        }
        if (bucket->values[i] < bucket->values[place]) /* the top bits are the work */
            place = i;
    }
    bool was_empty = !bucket->keys[place];
    bucket->keys[place] = key;
    bucket->values[place] = value;
    return was_empty;
}

bool tt_store(TransTable *tt, uint64_t key, ProofNumbers numbers, float work)
{
    uint32_t value = to_code(numbers.of[0], 12) | to_code(numbers.of[1], 12) << 12 |
                     to_code(work, 8) << 24;
    Bucket *bucket = tt_bucket(tt, key);
    if (tt->is_shared && !try_set_flag(&bucket->in_use))
        return false;
    bool was_empty = store_in_bucket(bucket, key, value);
    if (tt->is_shared)
        clear_flag(&bucket->in_use);
    return was_empty;
}

void tt_grow(TransTable *tt, Search *search)
{
    TransTable larger = *tt;
    larger.count = tt->max_count;
    while (larger.count / GROWTH > tt->count && larger.count / GROWTH >= MIN_BUCKETS)
        larger.count /= GROWTH;
    larger.buckets = aligned_calloc(larger.count * sizeof(Bucket));
    if (!larger.buckets) {
        search_out_of_memory(search);
        return;
    }
    for (size_t i = 0; i < tt->count && search_add_work(search, 200); i++) {
        const Bucket *bucket = &tt->buckets[i];
        for (int j = 0; j < BUCKET_SIZE && bucket->keys[j]; j++)
            store_in_bucket(tt_bucket(&larger, bucket->keys[j]), bucket->keys[j],
                            bucket->values[j]);
    }
    if (search->status != RUNNING) { /* keep the old table whole for a later search */
        aligned_release(larger.buckets);
        return;
    }
    aligned_release(tt->buckets);
    *tt = larger;
}
