#include "play_list.h"

bool plays_grow(PlayList *list, size_t more)
{
    size_t capacity = 4 * list->count + more;
    Play *items = NULL;
    if (!list->out_of_memory && capacity < PY_SSIZE_T_MAX / sizeof *items)
        items = PyMem_RawMalloc(capacity * sizeof *items);
    if (!items) {
        list->out_of_memory = true;
        return false;
    }
    memcpy(items, list->items, list->count * sizeof *items);
    plays_free(list);
    list->items = items;
    list->capacity = capacity;
    return true;
}

/* There are no ties, so the qsort of every platform gives the same order. */
static int by_cost(const void *first, const void *second)
{
    const Play *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost - b->cost;
    if (a->cards != b->cards)
        return a->cards < b->cards ? -1 : 1;
    return a->entry && b->entry ? b->entry->group - a->entry->group : 0;
}

void plays_sort(PlayList *list, size_t first)
{
    qsort(list->items + first, list->count - first, sizeof(Play), by_cost);
}
