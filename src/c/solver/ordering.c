#include "ordering.h"

#define MAX_CARDS_TO_PLAN 20 /* for a larger hand, it costs more than it saves */
#define MAX_SORTED 256       /* because insertion sort takes quadratic time */

Profile profile_of(Search *search, Memo *profiles, Counts hand)
{
    Key key = {hand, 0};
    uint64_t known;
    if (!hand)
        return (Profile){0, 0};
    if (memo_get(profiles, key, &known))
        return (Profile){known & 0xFFFF, (int)(known >> 16)};
    Profile profile = {0, size_of(present(hand))};
    GroupSet bodies = bodies_in(search->table, hand);
    Counts links = 0;
    FOR_EACH_GROUP (index, bodies) {
        Counts ranks = present(search->table->bodies[index]);
        links |= ranks & ranks >> 4;
    }
    for (; links; links &= links - 1)
        profile.links |= 1u << lowest_rank(links);
    size_t first = search->plays.count;
    if (search_add_work(search, 300) && size_of(hand) <= MAX_CARDS_TO_PLAN)
        search_push(search, &bodies, hand);
    int lowest = lowest_rank(hand);
    for (size_t i = first; i < search->plays.count && search_add_work(search, 10);
         i++) {
        Counts cards = search->plays.items[i].cards;
        if (count_of(cards, lowest)) {
            int plays = 1 + profile_of(search, profiles, hand - cards).plays;
            profile.plays = min_int(profile.plays, plays);
        }
    }
    search->plays.count = first;
    memo_put(profiles, search, key, (uint64_t)profile.plays << 16 | profile.links);
    return profile;
}

/* A play is good if it leaves few plays, and then if it is low and long. */
void order_plays(Search *search, Memo *profiles, Counts hand, size_t first)
{
    const MoveTable *table = search->table;
    for (size_t i = 0; i < MAX_SORTED && first + i < search->plays.count; i++) {
        Play play = search->plays.items[first + i];
        play.cost = 16 * profile_of(search, profiles, hand - play.cards).plays;
        if (play.entry)
            play.cost += table->top_ranks[play.entry->group] -
                         3 * table->sizes[play.entry->group];
        else
            play.cost += 36;
        Play *sorted = search->plays.items + first; /* profile_of may move the stack */
        size_t j = i;
        for (; j && sorted[j - 1].cost > play.cost; j--)
            sorted[j] = sorted[j - 1];
        sorted[j] = play;
    }
}

/* In addition, each wild card that is kept saves almost a play, and bombs come late. */
void order_wild_plays(Search *search, Memo *profiles, Counts hand, size_t first)
{
    Counts wild = search->wild->wild;
    for (size_t i = first; i < search->plays.count; i++) {
        Play play = search->plays.items[i];
        Counts left = hand - play.cards;
        play.cost = 16 * profile_of(search, profiles, left & ~wild).plays -
                    12 * size_of(left & wild) - 3 * size_of(play.cards);
        if (!play.entry)
            play.cost += 20;
        else if (play.entry->group < MAX_GROUPS)
            play.cost += search->table->top_ranks[play.entry->group];
        else
            play.cost += 30;
        search->plays.items[i].cost = play.cost;
    }
    plays_sort(&search->plays, first);
}
