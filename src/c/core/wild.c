/* Finding the plays of a hand with wild cards. wild.h says what they are.
 *
 * A kicker never has a rank of the body, so a play is three choices that hardly touch:
 * its natural kickers, its wild cards, and which natural cards of the body it keeps
 * back. Making them one after another meets each play once, and in the listed order.
 */
#include "wild.h"

#include <string.h>

bool plays_grow(PlayList *list)
{
    size_t capacity = 4 * list->capacity;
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

static inline int least(int a, int b)
{
    return a < b ? a : b;
}

static inline Counts cards_of(int rank, int n)
{
    return (Counts)n << 4 * rank;
}

typedef struct {
    const WildTable *wild;
    uint32_t forbidden;
    PlayList *plays;
    Counts naturals;
    int low, high; /* how many it holds of each wild rank */
    /* For the group that is being gone through: */
    const Group *group;
    const KickerIndex *index; /* NULL if it has no kickers */
    Counts body;              /* those of its cards that the hand has as natural ones */
    int loose;                /* how many of those a wild card could replace */
    int used;                 /* wild cards in each play */
    int spare; /* those of them that the rest of the body does not need */
} Finder;

static Finder finder_for(const WildTable *wild, Counts hand)
{
    int low = count_of(hand, wild->ranks[0]);
    return (Finder){.wild = wild,
                    .naturals = hand & ~wild->wild,
                    .low = low,
                    .high = size_of(hand & wild->wild) - low};
}

static inline Counts wild_cards(const Finder *finder, int low, int high)
{
    return cards_of(finder->wild->ranks[0], low) +
           cards_of(finder->wild->ranks[1], high);
}

/* Adds `cards` with each choice of n cards of `body`, the lowest first. */
static void add_with_body(const Finder *finder, const Entry *entry, Counts cards,
                          Counts body, int size, int n)
{
    if (n == size || !n) {
        cards += n ? body : 0;
        if (cards & ~finder->wild->wild || cards == entry->cards)
            plays_add(finder->plays, cards, entry);
        return;
    }
    while (size >= n) { /* take one of the lowest rank, or else none of that rank */
        int rank = lowest_bit(body) / 4, count = count_of(body, rank);
        Counts one = cards_of(rank, 1);
        add_with_body(finder, entry, cards + one, body - one, size - 1, n - 1);
        body -= cards_of(rank, count);
        size -= count;
    }
}

/* Returns the first allowed move of a set that has at least so many kickers of each
 * wild rank, or NULL. */
static const Entry *first_with(const Finder *finder, const uint64_t *set, int low,
                               int high)
{
    const KickerIndex *index = finder->index;
    const int *ranks = finder->wild->ranks;
    const uint64_t *lows = low ? index->sets + kicker_set(index, ranks[0], low) : set;
    const uint64_t *highs =
        high ? index->sets + kicker_set(index, ranks[1], high) : set;
    for (int w = 0; w < index->words; w++)
        for (uint64_t bits = set[w] & lows[w] & highs[w]; bits; bits &= bits - 1) {
            const Entry *entry = &finder->group->entries[64 * w + lowest_bit(bits)];
            if (!(entry->traits & finder->forbidden))
                return entry;
        }
    return NULL;
}

/* Returns the move to spell a play as: the one of a set in which most of its wild cards
 * are kickers as themselves, where there is `room` for so many. */
static const Entry *spelling(const Finder *finder, const uint64_t *set, int room,
                             int low, int high)
{
    low = least(low, MOST_KICKERS_OF_A_RANK);
    high = least(high, MOST_KICKERS_OF_A_RANK);
    const Entry *best = NULL;
    for (int kept = least(room, low + high); !best && kept >= 0; kept--)
        for (int n = least(kept, low); n >= 0 && kept - n <= high; n--) {
            const Entry *entry = first_with(finder, set, n, kept - n);
            if (entry && (!best || entry < best))
                best = entry;
        }
    return best;
}

/* Adds the plays that have exactly these natural kickers, as the moves of `set` do.
 * Wild cards fill the `room` for more, and the rest of them replace cards of the body.
 */
static void add_with_wilds(const Finder *finder, const uint64_t *set, Counts kickers,
                           int room)
{
    Counts body = finder->body & finder->wild->free;
    int size = finder->loose, n = size - (finder->spare - room), used = finder->used;
    for (int low = least(used, finder->low); low >= 0 && used - low <= finder->high;
         low--) {
        const Entry *entry = finder->index
                                 ? spelling(finder, set, room, low, used - low)
                                 : finder->group->entries;
        if (!entry)
            return;
        Counts cards =
            finder->body - body + kickers + wild_cards(finder, low, used - low);
        add_with_body(finder, entry, cards, body, size, n);
    }
}

/* Adds the plays that have these natural kickers, and perhaps more from `pool`. `set`
 * is the moves that have them, and is used up. */
static void add_with_kickers(const Finder *finder, uint64_t *set, Counts kickers,
                             Counts pool, int room)
{
    const KickerIndex *index = finder->index;
    for (int size = room ? size_of(pool) : 0; size && size >= room - finder->spare;) {
        int rank = lowest_bit(pool) / 4, count = count_of(pool, rank);
        pool -= cards_of(rank, count);
        size -= count;
        for (int n = least(least(count, room), MOST_KICKERS_OF_A_RANK); n; n--) {
            const uint64_t *having = index->sets + kicker_set(index, rank, n);
            uint64_t fewer[MOST_WORDS], any = 0;
            for (int w = 0; w < index->words; w++)
                any |= fewer[w] = set[w] & having[w];
            if (any)
                add_with_kickers(finder, fewer, kickers + cards_of(rank, n), pool,
                                 room - n);
        }
    }
    if (room > finder->spare || finder->spare - room > finder->loose)
        return;
    /* Wild cards cannot fill the room with a rank that is not free. */
    Counts barred = present(finder->wild->table->deck & ~finder->wild->free);
    for (; room && barred; barred &= barred - 1) {
        int rank = lowest_bit(barred) / 4, n = count_of(kickers, rank) + 1;
        for (int w = 0; n <= MOST_KICKERS_OF_A_RANK && w < index->words; w++)
            set[w] &= ~index->sets[kicker_set(index, rank, n) + (size_t)w];
    }
    add_with_wilds(finder, set, kickers, room);
}

static void add_group_plays(Finder *finder, int place)
{
    Table *table = finder->wild->table;
    const Group *group = finder->group = load_pointer((void **)&table->groups[place]);
    int held = finder->low + finder->high;
    if (!held) {
        for (const Entry *e = group->entries; e < group->entries + group->count; e++)
            if (holds(finder->naturals, e->cards) && !(e->traits & finder->forbidden))
                plays_add(finder->plays, e->cards, e);
        return;
    }
    const KickerIndex *index = load_pointer((void **)&table->indexes[place]);
    if (index->shared_traits & finder->forbidden || !group->count)
        return;
    Counts body = table->bodies[place], lacking = excess(body, finder->naturals);
    int room = table->sizes[place] - size_of(body), needed = size_of(lacking);
    finder->index = room ? index : NULL;
    finder->body = body - lacking;
    finder->loose = size_of(finder->body & finder->wild->free);
    int most = least(held, needed + room + finder->loose);
    for (finder->used = needed; finder->used <= most; finder->used++) {
        finder->spare = finder->used - needed;
        if (!room) {
            add_with_wilds(finder, NULL, 0, 0);
            continue;
        }
        uint64_t all[MOST_WORDS];
        for (int w = 0; w < index->words; w++)
            all[w] = UINT64_MAX;
        all[index->words - 1] >>= (0 - group->count) % 64;
        add_with_kickers(finder, all, 0, finder->naturals & ~(15 * present(body)),
                         room);
    }
}

/* Returns the fewest wild cards for a soft rung, which has a card of each sort. */
static inline int fewest_wilds(const Finder *finder, const Rung *rung)
{
    int naturals = count_of(finder->naturals, rung->soft_rank);
    return naturals ? rung->size - least(naturals, rung->size - 1) : MAX_SIZE + 1;
}

static void add_soft_plays(const Finder *finder, const Rung *rung)
{
    int most = least(finder->low + finder->high, rung->size - 1);
    for (int used = fewest_wilds(finder, rung); used <= most; used++)
        for (int low = least(used, finder->low); low >= 0 && used - low <= finder->high;
             low--)
            plays_add(finder->plays,
                      cards_of(rung->soft_rank, rung->size - used) +
                          wild_cards(finder, low, used - low),
                      &rung->entry);
}

static inline bool can_play(const Finder *finder, const Rung *rung, Counts hand)
{
    if (rung->soft_rank < 0)
        return holds(hand, rung->entry.cards);
    return fewest_wilds(finder, rung) <= finder->low + finder->high;
}

/* Whether there are n cards of some rank. */
static inline bool has_lot(Counts counts, int n)
{
    return n <= 0 ||
           (n <= MOST_OF_A_RANK && (counts + (Counts)(8 - n) * ONES) & EIGHTS);
}

void wild_add_plays(const WildTable *wild, const Choice *choice, Counts hand,
                    uint32_t forbidden, PlayList *plays)
{
    Finder finder = finder_for(wild, hand);
    finder.forbidden = forbidden;
    finder.plays = plays;
    FOR_EACH_GROUP (place, choice->groups)
        add_group_plays(&finder, place);
    int held = finder.low + finder.high;
    for (int i = choice->first_rung; i < wild->rung_count; i++) {
        const Rung *rung = &wild->rungs[i];
        if (rung->soft_rank >= 0 &&
            (!held || !has_lot(finder.naturals, rung->size - held)))
            i = rung->next_unlike - 1; /* no rank will do, at this size */
        else if (!can_play(&finder, rung, hand) || rung->entry.traits & forbidden)
            continue;
        else if (rung->soft_rank < 0)
            plays_add(plays, rung->entry.cards, &rung->entry);
        else
            add_soft_plays(&finder, rung);
    }
}

int wild_top_rung(const WildTable *wild, Counts hand)
{
    Finder finder = finder_for(wild, hand);
    int i = wild->rung_count - 1;
    while (i >= 0 && !can_play(&finder, &wild->rungs[i], hand))
        i--;
    return i;
}

void wild_narrow(const WildTable *wild, Counts hand, GroupSet *groups)
{
    const Table *table = wild->table;
    Counts naturals = hand & ~wild->wild;
    GroupSet kept = {{0}};
    if (naturals == hand) {
        kept = bodies_in(table, hand);
        intersect(groups, &kept);
        return;
    }
    int size = size_of(hand), held = size - size_of(naturals);
    FOR_EACH_GROUP (place, *groups) {
        Counts lacking = excess(table->bodies[place], naturals);
        bool fits = (table->sizes[place] <= size) & (size_of(lacking) <= held) &
                    !(lacking & ~wild->free);
        kept.words[place / 64] |= (uint64_t)fits << place % 64;
    }
    *groups = kept;
}

Choice wild_answers(const WildTable *wild, int last)
{
    if (last == LEAD)
        return (Choice){wild->ordinary, 0};
    Choice choice = {{{0}}, wild->first_answer[last]};
    if (last < MAX_GROUPS) {
        const Group *group = load_pointer((void **)&wild->table->groups[last]);
        choice.groups = group->answers;
        intersect(&choice.groups, &wild->ordinary);
    }
    return choice;
}
