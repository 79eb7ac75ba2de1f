#include "memo.h"
#include "../base/aligned_alloc.h"
#include "../base/random.h"

#define BUCKET 4 /* slots that a key may use: one cache line */
#define FIRST_SLOTS 256

void memo_init(Memo *memo, uint64_t value_bits, Py_ssize_t max_bytes)
{
    *memo = (Memo){.value_bits = value_bits, .max_slots = BUCKET};
    /* Doubling n slots needs memory for 3n, because the old ones are freed last. */
    while ((Py_ssize_t)memo->max_slots <= max_bytes / (Py_ssize_t)(3 * sizeof(Key)))
        memo->max_slots *= 2;
}

void memo_free(Memo *memo)
{
    aligned_release(memo->slots);
}

static inline Key *bucket_of(const Memo *memo, Key key)
{
    uint64_t hash = mix_bits(key.first + key.second * GOLDEN_RATIO);
    return memo->slots + (size_t)(hash * BUCKET & (memo->slot_count - 1));
}

static inline bool has_key(const Memo *memo, const Key *slot, Key key)
{
    return slot->first == key.first && (slot->second & ~memo->value_bits) == key.second;
}

void memo_prefetch(const Memo *memo, Key key)
{
    if (memo->slots)
        PREFETCH(bucket_of(memo, key));
}

bool memo_get(const Memo *memo, Key key, uint64_t *value)
{
    if (!memo->slots)
        return false;
    const Key *bucket = bucket_of(memo, key);
    for (int i = 0; i < BUCKET; i++)
        if (has_key(memo, &bucket[i], key)) {
            *value = bucket[i].second & memo->value_bits;
            return true;
        }
    return false;
}

static void insert(Memo *memo, Key key, uint64_t value)
{
    Key *bucket = bucket_of(memo, key), *chosen = bucket;
    for (Key *slot = bucket; slot < bucket + BUCKET; slot++) {
        if (!slot->first || has_key(memo, slot, key)) {
            memo->used += !slot->first;
            chosen = slot;
            break;
        }
        if ((slot->second & memo->value_bits) < (chosen->second & memo->value_bits))
            chosen = slot;
    }
    *chosen = (Key){key.first, key.second | value};
}

static void grow(Memo *memo, Search *search)
{
    Memo larger = *memo;
    larger.slot_count = memo->slots ? 2 * memo->slot_count : FIRST_SLOTS;
    if (larger.slot_count > memo->max_slots)
        larger.slot_count = memo->max_slots;
    larger.used = 0;
    larger.slots = aligned_calloc(larger.slot_count * sizeof(Key));
    if (!larger.slots) {
        search_out_of_memory(search);
        return;
    }
    for (size_t i = 0; i < memo->slot_count && search_add_work(search, 50); i++) {
        Key slot = memo->slots[i];
        uint64_t value = slot.second & memo->value_bits;
        if (slot.first)
            insert(&larger, (Key){slot.first, slot.second ^ value}, value);
    }
    memo_free(memo);
    *memo = larger;
}

void memo_put(Memo *memo, Search *search, Key key, uint64_t value)
{
    bool crowded = 2 * memo->used >= memo->slot_count;
    if (crowded && memo->slot_count < memo->max_slots && search->status == RUNNING)
        grow(memo, search);
    if (search->status == RUNNING)
        insert(memo, key, value);
}
