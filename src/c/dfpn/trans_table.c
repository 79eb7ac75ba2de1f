/* Storing in the table of proofs, and growing it. See proofs.h. */
#include "trans_table.h"

#define GROWTH 4
#define FIRST_SHELVES 128 /* at least, if there is room */

void proofs_init(Proofs *proofs, size_t max_bytes)
{
    /* While it grows, the old shelves live beside the new. That leaves a sixteenth for
     * the lists of moves and the threads' stacks of branches. */
    size_t most = max_bytes / sizeof(Shelf) / 4 * 3;
    *proofs = (Proofs){.most = most < 1 ? 1 : most < UINT32_MAX ? most : UINT32_MAX};
}

void proofs_free(Proofs *proofs)
{
    PyMem_RawFree(proofs->memory);
}

/* A number is 0, or from 1 to VAST. */
static inline uint32_t to_code(float number, int width)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits ? (bits - BITS_OF_A_HALF + (1u << (28 - width))) >> (29 - width) : 0;
}

static inline bool shelve(Shelf *shelf, uint64_t key, uint32_t value)
{
    int place = 0;
    for (int i = 0; i < SHELF_ROOM; i++) {
        if (shelf->keys[i] == key) {
            if (!is_proved(efforts_in(shelf->values[i])))
                shelf->values[i] = value;
            return false;
        }
        if (shelf->values[i] < shelf->values[place]) /* the work is at the top */
            place = i;
    }
    bool was_empty = !shelf->keys[place];
    shelf->keys[place] = key;
    shelf->values[place] = value;
    return was_empty;
}

bool proofs_put(Proofs *proofs, uint64_t key, Efforts efforts, float work)
{
    uint32_t value = to_code(efforts.of[0], 12) | to_code(efforts.of[1], 12) << 12 |
                     to_code(work, 8) << 24;
    Shelf *shelf = shelf_of(proofs, key);
    if (proofs->is_shared && !raise_flag(&shelf->in_use))
        return false;
    bool was_empty = shelve(shelf, key, value);
    if (proofs->is_shared)
        lower_flag(&shelf->in_use);
    return was_empty;
}

void proofs_grow(Proofs *proofs, Search *search)
{
    Proofs larger = *proofs;
    larger.count = proofs->most;
    while (larger.count / GROWTH > proofs->count &&
           larger.count / GROWTH >= FIRST_SHELVES)
        larger.count /= GROWTH;
    larger.shelves = new_lines(larger.count * sizeof(Shelf), &larger.memory);
    if (!larger.shelves) {
        search_out_of_memory(search);
        return;
    }
    for (size_t i = 0; i < proofs->count && search_spend(search, 200); i++) {
        const Shelf *shelf = &proofs->shelves[i];
        for (int j = 0; j < SHELF_ROOM && shelf->keys[j]; j++)
            shelve(shelf_of(&larger, shelf->keys[j]), shelf->keys[j], shelf->values[j]);
    }
    if (search->status != RUNNING) { /* a later search may still want all of it */
        proofs_free(&larger);
        return;
    }
    proofs_free(proofs);
    *proofs = larger;
}
