/* A second table of proved nodes, which also settles nodes that differ from them only in
 * how good the landlord's cards are. dominance.c has the reasons. */
#ifndef DOUDIZHU_DOMINANCE_H
#define DOUDIZHU_DOMINANCE_H

#include "node.h"

#define ROW_ROOM 7

typedef struct { /* one cache line */
    uint64_t precedents[ROW_ROOM]; /* the most lately used first; 0 where there is none */
    Flag in_use;
} Row;

typedef struct {
    void *memory;
    Row *rows;
    size_t count;
    bool is_shared;
} Precedents;

/* All of a node but the landlord's cards and the floor, as a number. */
static inline uint64_t case_of(const Setting *setting, const Node *node)
{
    const Seat *down = &setting->seats[DOWN_SEAT], *up = &setting->seats[UP_SEAT];
    uint64_t peasants = (uint64_t)(node->hands[DOWN_SEAT] - down->parts) * up->part_count +
                        (uint64_t)(node->hands[UP_SEAT] - up->parts);
    return peasants << 9 | (2u * node->turn + node->passes) << 6 | node->family;
}

static inline Row *row_of(const Precedents *precedents, uint64_t name, const Node *node)
{
    uint64_t hash = scramble(name << 5 | node->hands[LANDLORD_SEAT]->size);
    return precedents->rows + ((hash >> 32) * precedents->count >> 32);
}

/* Returns the side that wins, if a precedent says, and otherwise NO_SIDE. */
int winner_by_precedent(const Precedents *precedents, const Setting *setting,
                        const Node *node);
void add_precedent(Precedents *precedents, const Setting *setting, const Node *node,
                   int winner);

#endif
