/* The few operations that compilers spell differently. */
#ifndef DOUDIZHU_PORTABLE_H
#define DOUDIZHU_PORTABLE_H

#include <stdbool.h>
#include <stdint.h>

/* lowest_bit: the index of the lowest set bit, of which there must be one.
 * load_pointer: reads a pointer that another thread may be publishing.
 * publish_pointer: sets a pointer if it is still NULL, and says whether it did.
 * clear_pointer: sets it to NULL again, for another thread to publish.
 * add_lanes: adds eight pairs of 16-bit numbers, each of which wraps around. */

#ifdef _MSC_VER
#include <intrin.h>

#define PREFETCH(address) ((void)(address))
#define NOT_INLINED __declspec(noinline)

static inline int lowest_bit(uint64_t bits)
{
    unsigned long index; /* in halves, as 32-bit targets have no 64-bit scan */
    if (_BitScanForward(&index, (unsigned long)bits))
        return (int)index;
    _BitScanForward(&index, (unsigned long)(bits >> 32));
    return (int)index + 32;
}

static inline void *load_pointer(void **place)
{
#if defined(_M_IX86) || (defined(_M_X64) && !defined(_M_ARM64EC))
    return *(void *volatile *)place; /* every x86 load acquires */
#else
    return _InterlockedCompareExchangePointer(place, NULL, NULL);
#endif
}

static inline bool publish_pointer(void **place, void *value)
{
    return _InterlockedCompareExchangePointer(place, value, NULL) == NULL;
}

static inline void clear_pointer(void **place)
{
    _InterlockedExchangePointer(place, NULL);
}

typedef struct {
    uint16_t each[8];
} Lanes;

static inline Lanes add_lanes(Lanes a, Lanes b)
{
    for (int i = 0; i < 8; i++)
        a.each[i] = (uint16_t)(a.each[i] + b.each[i]);
    return a;
}

#else

#define PREFETCH(address) __builtin_prefetch(address)
#define NOT_INLINED __attribute__((noinline))

static inline int lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

static inline void *load_pointer(void **place)
{
    return __atomic_load_n(place, __ATOMIC_ACQUIRE);
}

static inline bool publish_pointer(void **place, void *value)
{
    void *expected = NULL;
    return __atomic_compare_exchange_n(place, &expected, value, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
}

static inline void clear_pointer(void **place)
{
    __atomic_store_n(place, NULL, __ATOMIC_RELEASE);
}

typedef uint16_t Lanes __attribute__((vector_size(16)));

static inline Lanes add_lanes(Lanes a, Lanes b)
{
    return a + b;
}

#endif
#endif
