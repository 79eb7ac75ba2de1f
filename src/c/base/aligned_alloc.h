/* Memory for large tables, whose items fill whole cache lines. */
#ifndef DOUDIZHU_LINES_H
#define DOUDIZHU_LINES_H

#include "../search/search.h"

/* Returns zeros that start on a cache line, or NULL. It takes one line more than
 * `bytes`, and `*memory` is for PyMem_RawFree. */
void *aligned_calloc(size_t bytes, void **memory);

/* A place among up to 2^32, for any number. */
static inline size_t bucket_index(size_t count, uint64_t number)
{
    return (size_t)((mix_bits(number) >> 32) * count >> 32);
}

#endif
