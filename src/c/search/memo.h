/* A hash table in which a search remembers its results.
 *
 * A slot has 128 bits, which its key and its value share. The table starts small and
 * doubles up to a limit. After that, a new entry replaces the lowest value in its
 * bucket, so the search gets slower but stays correct.
 */
#pragma once

#include "search.h"

typedef struct {
    uint64_t first;  /* never 0 */
    uint64_t second; /* its `value_bits` must be 0 */
} Key;

typedef struct {
    Key *slots;
    size_t slot_count, used, max_slots;
    uint64_t value_bits; /* the mask of the value in a slot's second word */
} Memo;

void memo_init(Memo *memo, uint64_t value_bits, Py_ssize_t max_bytes);
bool memo_get(const Memo *memo, Key key, uint64_t *value);
void memo_prefetch(const Memo *memo, Key key);
/* Does nothing once the search has stopped, because its results are then invalid. */
void memo_put(Memo *memo, Search *search, Key key, uint64_t value);
void memo_free(Memo *memo);
