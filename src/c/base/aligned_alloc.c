#include "aligned_alloc.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

void *aligned_calloc(size_t bytes)
{
    char *block = PyMem_RawCalloc(1, bytes + CACHE_LINE);
    if (!block)
        return NULL;
    uintptr_t start = (uintptr_t)block;
#ifdef MADV_HUGEPAGE
    /* The tables are read at random, so huge pages avoid many TLB misses. */
    const uintptr_t huge = 2 << 20;
    uintptr_t first = (start + huge - 1) / huge, end = (start + bytes) / huge;
    if (first < end)
        madvise((void *)(first * huge), (end - first) * huge, MADV_HUGEPAGE);
#endif
    uint8_t padding = (uint8_t)(CACHE_LINE - start % CACHE_LINE);
    uint8_t *memory = (uint8_t *)block + padding;
    memory[-1] = padding; /* for aligned_release */
    return memory;
}

void aligned_release(void *memory)
{
    uint8_t *bytes = memory;
    if (bytes)
        PyMem_RawFree(bytes - bytes[-1]);
}
