/* Listing a seat's moves, and studying the parts of its hand. See parts.h. */
#include "subhands.h"

#include <string.h>

#define NEVER 99 /* plays, for a hand that no allowed moves use up */

bool parts_suit(const Table *table)
{
    return table->group_count && holds(4 * ONES, table->deck) &&
           table->families[table->group_count - 1] < BOMBS;
}

static uint32_t count_parts(Counts cards, uint32_t worths[RANKS])
{
    uint32_t count = 1;
    for (int rank = 0; rank < RANKS; rank++) {
        worths[rank] = count;
        count *= (uint32_t)count_of(cards, rank) + 1;
    }
    return count;
}

size_t seat_bytes(Counts cards)
{
    uint32_t worths[RANKS];
    return (count_parts(cards, worths) + (size_t)1) * sizeof(Part);
}

uint32_t number_of(const Seat *seat, Counts cards)
{
    uint32_t number = 0;
    for (int rank = 0; rank < RANKS; rank++)
        number += seat->worths[rank] * (uint32_t)count_of(cards, rank);
    return number;
}

/* Group 0 is the lowest single, so what answers it from another family is a bomb. */
int family_of(const Search *search, int group)
{
    int family = search->table->families[group];
    bool is_bomb = family && has_group(&search_group(search, 0)->answers, group);
    return is_bomb || family > BOMBS ? BOMBS : family;
}

static int sort_of(const Ply *ply)
{
    int width = count_of(ply->body, ply->rank);
    if (ply->family == BOMBS)
        return BLAST;
    if (ply->cards != ply->body)
        return width == 3 && !ply->chained ? LOADED_TRIO : LOADED;
    if (ply->chained)
        return width == 1 ? STRAIGHT : WIDE_CHAIN;
    return width - 1;
}

static Ply ply_of(const Seat *seat, const Search *search, const Entry *entry)
{
    Counts body = search->table->bodies[entry->group];
    RankSet ranks = rank_set(present(body));
    return (Ply){.cards = entry->cards,
                 .body = body,
                 .entry = entry,
                 .step = number_of(seat, entry->cards),
                 .chained = ranks & (ranks - 1) ? ranks : 0,
                 .family = (uint8_t)family_of(search, entry->group),
                 .rank = search->table->top_ranks[entry->group]};
}

static void list_plies(Seat *seat, const Search *search, const MoveList *moves)
{
    uint32_t *families = seat->family_start, *lowests = seat->lowest_start;
    for (size_t i = 0; i < moves->count; i++) {
        families[family_of(search, moves->items[i]->group)]++;
        lowests[lowest_bit(moves->items[i]->cards) / 4]++;
    }
    for (int family = 0; family < FAMILIES; family++)
        families[family + 1] += families[family];
    for (int rank = 0; rank < RANKS; rank++)
        lowests[rank + 1] += lowests[rank];
    /* Each run is filled from its end. A family keeps the table's order, and the other
     * list reverses it, so that long plays are tried first. */
    for (size_t i = 0; i < moves->count; i++) {
        Ply ply = ply_of(seat, search, moves->items[moves->count - 1 - i]);
        seat->by_family[--families[ply.family]] = ply;
        seat->sorts[ply.family] = (uint8_t)sort_of(&ply);
    }
    for (const Ply *ply = seat->by_family; ply < seat->by_lowest; ply++)
        seat->by_lowest[--lowests[lowest_bit(ply->cards) / 4]] = *ply;
}

static void set_aside_forbidden(Seat *seat, const Search *search, MoveList *moves)
{
    bool is_allowed[FAMILIES] = {0};
    size_t held = moves->count;
    for (size_t i = 0; i < held; i++)
        if (!(moves->items[i]->traits & search->forbidden))
            is_allowed[family_of(search, moves->items[i]->group)] = true;
    moves->count = 0;
    for (size_t i = 0; i < held; i++) {
        const Entry *entry = moves->items[i];
        if (!(entry->traits & search->forbidden))
            moves->items[moves->count++] = entry;
        else if (is_allowed[family_of(search, entry->group)])
            seat->hindrances[seat->hindrance_count++] = entry->cards;
    }
}

bool seat_init(Seat *seat, const Search *search, Counts cards)
{
    *seat = (Seat){.cards = cards};
    seat->part_count = count_parts(cards, seat->worths);
    MoveList moves;
    list_init(&moves);
    bool has_room = true;
    GroupSet bodies = bodies_in(search->table, cards);
    FOR_EACH_GROUP (place, bodies)
        has_room &= list_add_held(&moves, search_group(search, place), cards, 0);
    seat->hindrances = PyMem_RawCalloc(moves.count + 1, sizeof(Counts));
    has_room = has_room && seat->hindrances;
    if (has_room)
        set_aside_forbidden(seat, search, &moves);
    seat->by_family = PyMem_RawCalloc(2 * moves.count + 1, sizeof(Ply));
    seat->parts = new_lines(seat->part_count * sizeof(Part), &seat->memory);
    has_room = has_room && seat->by_family && seat->memory;
    if (has_room) {
        seat->by_lowest = seat->by_family + moves.count;
        list_plies(seat, search, &moves);
    }
    list_free(&moves);
    return has_room;
}

void seat_free(Seat *seat)
{
    PyMem_RawFree(seat->hindrances);
    PyMem_RawFree(seat->by_family);
    PyMem_RawFree(seat->memory);
}

/* Roughly how hard a play is to get rid of. It only chooses a part's `split`. */
static int cost_of(const Seat *seat, const Ply *ply)
{
    if (ply->family == BOMBS)
        return -8;
    return seat->sorts[ply->family] <= PAIR ? 22 - ply->rank : 16 - ply->rank / 2;
}

static uint64_t matches_of(unsigned ranks)
{
    uint64_t matches = 0;
    for (int rank = 0, under = 0, over = count_bits(ranks); rank < RANKS; rank++) {
        int here = ranks >> rank & 1;
        over -= here;
        matches |= (uint64_t)(3 * at_most(under, 3) + at_most(over, 2)) << 4 * rank;
        under += here;
    }
    return matches;
}

static void extend_split(const Seat *seat, Part *part, Split split, const Ply *ply)
{
    int sort = seat->sorts[ply->family];
    if (sort <= PAIR) {
        split.small[sort] |= (RankSet)(1 << ply->rank);
    } else if (split.large_count < MOST_LARGE) {
        split.large[split.large_count].family = ply->family;
        split.large[split.large_count++].rank = ply->rank;
    }
    split.cost = (int16_t)(split.cost + cost_of(seat, ply));
    part->split = split;
    for (sort = SINGLE; sort <= PAIR; sort++)
        part->matches[sort] = matches_of(split.small[sort]);
}

void study_part(const Seat *seat, uint32_t number, Counts cards)
{
    Part *part = &seat->parts[number];
    int plays = NEVER, cost = INT16_MAX;
    const Ply *best = NULL;
    FOR_EACH_OPENING (ply, seat, cards) {
        const Part *rest = part_at(seat, number - ply->step, cards - ply->cards);
        if (rest->plays + 1 < plays)
            plays = rest->plays + 1;
        if (rest->split.cost + cost_of(seat, ply) < cost) {
            cost = rest->split.cost + cost_of(seat, ply);
            best = ply;
        }
    }
    /* Its plays are the openings, and those that it has without its lowest rank. */
    int lowest = lowest_bit(cards) / 4, count = count_of(cards, lowest);
    const Part *above = part_at(seat, number - (uint32_t)count * seat->worths[lowest],
                                cards - ((Counts)count << 4 * lowest));
    if (best)
        extend_split(seat, part, seat->parts[number - best->step].split, best);
    memcpy(part->tops, above->tops, sizeof part->tops);
    part->chained = above->chained;
    FOR_EACH_OPENING (ply, seat, cards) {
        part->tops[ply->family] |= (RankSet)(1 << ply->rank);
        part->chained |= ply->chained;
    }
    part->is_hampered = above->is_hampered;
    for (size_t i = 0; i < seat->hindrance_count && !part->is_hampered; i++)
        part->is_hampered = holds(cards, seat->hindrances[i]);
    part->cards = cards;
    part->size = (uint8_t)size_of(cards);
    part->plays = (uint8_t)plays;
}
