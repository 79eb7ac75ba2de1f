/* Precedents: proved nodes, filed so that they also settle nodes that differ only in
 * how good the landlord's cards are. dominance.c has the reason. */
#ifndef DOUDIZHU_DOMINANCE_H
#define DOUDIZHU_DOMINANCE_H

#include "node.h"

#define ROW_SIZE 7

typedef struct { /* one cache line */
    /* Each is a node's whole key, and then a bit for the side that wins. The newest is
     * first, and 0 is none. */
    uint64_t entries[ROW_SIZE];
    Flag in_use;
} DominanceRow;

typedef struct {
    void *memory;
    DominanceRow *rows;
    size_t count;
    bool is_shared;
} DominanceTable;

/* Nodes share a row if only the landlord's cards differ, and not their number. */
static inline DominanceRow *dominance_row(const DominanceTable *dominance,
                                          const Problem *problem, const Node *node,
                                          uint64_t key)
{
    uint64_t rest = key >> problem->landlord_bits;
    uint64_t name = rest << 5 | node->hands[LANDLORD_SEAT]->size;
    return dominance->rows + bucket_index(dominance->count, name);
}

/* Returns the side that wins, if a precedent says, and otherwise NO_SIDE. */
int dominance_probe(const DominanceTable *dominance, const Problem *problem,
                    const Node *node, uint64_t key);
void dominance_store(DominanceTable *dominance, const Problem *problem,
                     const Node *node, uint64_t key, int winner);

#endif
