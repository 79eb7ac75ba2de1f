/* A shortest way to use up a hand with wild cards.
 *
 * Its plays take too long to find again for each part, but whether some cards are a
 * play does not depend on the rest of the hand. So they are listed once, and then
 * looked up.
 */
#include "fewest.h"

#include <stdlib.h>

/* The list is in order of the first rank, and then from the largest play down. */
static int place_of(const Search *search, Counts cards)
{
    return 256 * lowest_bit(first_rank(search, cards)) + MAX_SIZE - size_of(cards);
}

static int by_place(const void *first, const void *second)
{
    const Play *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost - b->cost;
    if (a->cards != b->cards)
        return a->cards < b->cards ? -1 : 1;
    return b->entry->group - a->entry->group;
}

void wild_plan_begin(Planner *planner, Counts hand)
{
    Search *search = &planner->search;
    PlayList *list = &search->plays;
    Selection all = wild_answers(search->wild, LEAD);
    search_push_wild(search, &all, hand);
    planner->largest = 0;
    for (Play *play = list->items; play < list->items + list->count; play++) {
        play->cost = place_of(search, play->cards);
        if (size_of(play->cards) > planner->largest)
            planner->largest = size_of(play->cards);
    }
    qsort(list->items, list->count, sizeof(Play), by_place);
    size_t kept = 0; /* one reading of any cards is enough */
    for (size_t i = 0; i < list->count; i++)
        if (!kept || list->items[kept - 1].cards != list->items[i].cards)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

/* Returns where some cards are in the list, or would be. */
static size_t find(const PlayList *list, int place, Counts cards)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const Play *play = &list->items[middle];
        if (play->cost < place || (play->cost == place && play->cards < cards))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool wild_fits_in(Planner *planner, Counts part, int most)
{
    Search *search = &planner->search;
    const PlayList *list = &search->plays;
    Key key = {part, 0};
    uint64_t too_few;
    if (!part)
        return true;
    if (!search_add_work(search, 50) ||
        (most > 1 && memo_get(&planner->too_few, key, &too_few) &&
         too_few >= (uint64_t)most))
        return false;
    /* The first play must take all the cards that the others cannot. */
    int size = size_of(part), place = place_of(search, part);
    int least = size - (most - 1) * planner->largest;
    int last_place = place + size - (least > 1 ? least : 1);
    size_t first = find(list, place, most > 1 ? 0 : part), i = first;
    size_t end = most > 1 || first == list->count ? list->count : first + 1;
    for (; i < end && list->items[i].cost <= last_place; i++) {
        Counts cards = list->items[i].cards;
        if (most > 1
                ? holds(part, cards) && wild_fits_in(planner, part - cards, most - 1)
                : cards == part) {
            planner->plan[most - 1] = list->items[i];
            return true;
        }
    }
    if (most > 1 && search_add_work(search, 2 * (int64_t)(i - first)))
        memo_put(&planner->too_few, search, key, (uint64_t)most);
    return false;
}
