/* The table of what is known about nodes, which all threads share.
 *
 * A key is stored whole, so one node is never taken for another. The table grows up to
 * a limit, and after that forgets what took the least work.
 */
#ifndef DOUDIZHU_PROOFS_H
#define DOUDIZHU_PROOFS_H

#include "../base/aligned_alloc.h"

#include <string.h>

#define VAST 1e18f /* no effort is greater */

/* For each side, about how much more search it would take to prove that it wins. That
 * is 0 once it is proved, and only then; the other number is then the size of the
 * proof. */
typedef struct {
    float of[2];
} Efforts;

static inline bool is_proved(Efforts efforts)
{
    return efforts.of[0] == 0 || efforts.of[1] == 0;
}

#define SHELF_ROOM 5

typedef struct {               /* one cache line */
    uint64_t keys[SHELF_ROOM]; /* 0 where there is none */
    uint32_t values[SHELF_ROOM];
    Flag in_use;
} Shelf;

typedef struct {
    void *memory;
    Shelf *shelves;
    size_t count, most; /* shelves */
    bool is_shared;
} Proofs;

void proofs_init(Proofs *proofs, size_t max_bytes);
void proofs_free(Proofs *proofs);
/* Makes the first shelves, or more. No other thread may be using the table. */
void proofs_grow(Proofs *proofs, Search *search);
/* Says whether it took an empty place. A guess does not replace its node's proof. */
bool proofs_put(Proofs *proofs, uint64_t key, Efforts efforts, float work);

static inline Shelf *shelf_of(const Proofs *proofs, uint64_t key)
{
    return proofs->shelves + place_among(proofs->count, key);
}

/* A value holds the two efforts in 12 bits each and the work in 8. Each is the top of a
 * float: 6 bits of its exponent, counted from a half, and what fits of the rest. */

#define BITS_OF_A_HALF 0x3F000000u

static inline float from_code(uint32_t code, int width)
{
    uint32_t bits = code ? (code << (29 - width)) + BITS_OF_A_HALF : 0;
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline Efforts efforts_in(uint32_t value)
{
    return (Efforts){{from_code(value & 4095, 12), from_code(value >> 12 & 4095, 12)}};
}

static inline float work_in(uint32_t value)
{
    return from_code(value >> 24, 8);
}

/* Returns a node's value, or 0. Nobody waits for a shelf that another thread is using:
 * to miss an entry only costs time. */
static inline uint32_t proofs_get(const Proofs *proofs, uint64_t key)
{
    Shelf *shelf = shelf_of(proofs, key);
    if (proofs->is_shared && !raise_flag(&shelf->in_use))
        return 0;
    uint32_t value = 0;
    for (int i = 0; i < SHELF_ROOM; i++)
        value |= shelf->values[i] & (0u - (shelf->keys[i] == key));
    if (proofs->is_shared)
        lower_flag(&shelf->in_use);
    return value;
}

#endif
