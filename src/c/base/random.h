/* Hashing and random numbers, both from SplitMix64. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The output function of SplitMix64. */
static inline uint64_t mix_bits(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

/* Returns the top half of the next output of SplitMix64. */
static inline uint32_t random_bits(uint64_t *seed)
{
    return (uint32_t)(mix_bits(*seed += GOLDEN_RATIO) >> 32);
}

/* Returns a uniform number from 0 to bound - 1, by Lemire's rejection method. */
static inline uint32_t random_below(uint64_t *seed, uint32_t bound)
{
    for (;;) {
        uint64_t product = (uint64_t)random_bits(seed) * bound;
        uint32_t fraction = (uint32_t)product;
        if (fraction >= bound || fraction >= (0u - bound) % bound)
            return (uint32_t)(product >> 32);
    }
}

/* Hashes a key to one of `count` buckets, where `count` is at most 2^32. */
static inline size_t bucket_index(size_t count, uint64_t key)
{
    return (size_t)((mix_bits(key) >> 32) * count >> 32);
}
