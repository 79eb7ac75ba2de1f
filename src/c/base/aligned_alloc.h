/* Memory for large hash tables, whose buckets each fill a cache line. */
#pragma once

#include "objects.h"

/* Returns zeroed memory that starts on a cache line, or NULL. Needs no GIL. */
void *aligned_calloc(size_t bytes);
void aligned_release(void *memory);
