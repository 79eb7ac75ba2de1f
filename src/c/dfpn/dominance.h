/* Precedents: proved nodes, filed so that they also settle nodes that differ only in
 * how good the landlord's cards are. dominance.c has the reason. */
#ifndef DOUDIZHU_DOMINANCE_H
#define DOUDIZHU_DOMINANCE_H

#include "node.h"

#define ROW_ROOM 7

typedef struct { /* one cache line */
    /* Each is a node's whole key, and then a bit for the side that wins. The newest is
     * first, and 0 is none. */
    uint64_t precedents[ROW_ROOM];
    Flag in_use;
} Row;

typedef struct {
    void *memory;
    Row *rows;
    size_t count;
    bool is_shared;
} Precedents;

/* Nodes share a row if only the landlord's cards differ, and not their number. */
static inline Row *row_of(const Precedents *precedents, const Setting *setting,
                          const Node *node, uint64_t key)
{
    uint64_t rest = key >> setting->landlord_bits;
    uint64_t name = rest << 5 | node->hands[LANDLORD_SEAT]->size;
    return precedents->rows + place_among(precedents->count, name);
}

/* Returns the side that wins, if a precedent says, and otherwise NO_SIDE. */
int winner_by_precedent(const Precedents *precedents, const Setting *setting,
                        const Node *node, uint64_t key);
void add_precedent(Precedents *precedents, const Setting *setting, const Node *node,
                   uint64_t key, int winner);

#endif
