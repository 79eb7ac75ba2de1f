/* A growable list of plays. Nothing here needs the GIL or sets an exception. */
#pragma once

#include "group.h"

typedef struct {
    Counts cards;       /* differs from entry->cards only if a wild card is changed */
    const Entry *entry; /* the move that the cards are played as; NULL for the pass */
    int cost;           /* not set until a search sorts the list */
} Play;

/* A list starts in its own inline storage, so it must not be copied. */
typedef struct {
    Play *items;
    size_t count, capacity;
    bool out_of_memory; /* if so, some plays are missing */
    Play inline_items[256];
} PlayList;

static inline void plays_init(PlayList *list)
{
    list->items = list->inline_items;
    list->count = 0;
    list->capacity = sizeof list->inline_items / sizeof(Play);
    list->out_of_memory = false;
}

static inline void plays_free(PlayList *list)
{
    if (list->items != list->inline_items)
        PyMem_RawFree(list->items);
}

/* Makes room for more plays, or else sets `out_of_memory` and returns false. */
bool plays_grow(PlayList *list, size_t more);

static inline void plays_add(PlayList *list, Counts cards, const Entry *entry)
{
    if (list->count < list->capacity || plays_grow(list, 1))
        list->items[list->count++] = (Play){cards, entry, 0};
}

/* Writes a play, and returns whether to keep it. A branch would often mispredict. */
static inline bool write_if_held(Play *play, const Entry *entry, Counts hand,
                                 uint32_t forbidden)
{
    Counts cards = entry->cards;
    play->cards = cards;
    play->entry = entry;
    return !(borrows(hand, cards) | (entry->traits & forbidden));
}

/* Appends the allowed moves of a group that a hand holds. */
static inline bool plays_add_held(PlayList *list, const Group *group, Counts hand,
                                  uint32_t forbidden)
{
    if (list->capacity - list->count < group->count && !plays_grow(list, group->count))
        return false;
    Play *items = list->items;
    const Entry *entry = group->entries;
    if (group->count == 1) { /* the usual case; the end of a loop would mispredict */
        list->count += write_if_held(items + list->count, entry, hand, forbidden);
        return true;
    }
    size_t count = list->count;
    for (const Entry *end = entry + group->count; entry < end; entry++)
        count += write_if_held(items + count, entry, hand, forbidden);
    list->count = count;
    return true;
}

/* Sorts the plays from index `first` on, with the lowest cost first. */
void plays_sort(PlayList *list, size_t first);
