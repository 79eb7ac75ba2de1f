/* See lines.h. */
#include "aligned_alloc.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

void *aligned_calloc(size_t bytes, void **memory)
{
    if (!(*memory = PyMem_RawCalloc(1, bytes + CACHE_LINE)))
        return NULL;
    uintptr_t start = (uintptr_t)*memory;
#ifdef MADV_HUGEPAGE
    /* Look-ups land all over these arrays, so large pages save much of their time. */
    const uintptr_t large = 2 << 20;
    uintptr_t first = (start + large - 1) / large, end = (start + bytes) / large;
    if (first < end)
        madvise((void *)(first * large), (end - first) * large, MADV_HUGEPAGE);
#endif
    return (char *)*memory + (0 - start) % CACHE_LINE;
}
