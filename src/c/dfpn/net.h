/* The guide: a small network that guesses who wins, and how large the proof will be.
 *
 * It only orders the search, so no weights can change an answer. They are signed bytes,
 * which tools/train_guide.py writes in the order of `Guide`. The arithmetic is in
 * integers, so every processor makes the same guesses.
 */
#ifndef DOUDIZHU_GUIDE_H
#define DOUDIZHU_GUIDE_H

#include "node.h"
#include "trans_table.h"

/* Where each kind of clue starts. clues.c says what they are. */
enum {
    HOLDINGS = 35,
    MOST_PLAYS = 12, /* that it tells apart */
    STAGES = 3 * SEATS,
    STAGE_CLUES = 0,
    RANK_CLUES = STAGE_CLUES + STAGES,
    SIZE_CLUES = RANK_CLUES + RANKS * HOLDINGS,
    PLAYS_CLUES = SIZE_CLUES + SEATS * (LARGEST_HAND + 1),
    ROUND_CLUES = PLAYS_CLUES + SEATS * (MOST_PLAYS + 1),
    BEATEN_CLUES = ROUND_CLUES + SEATS * 4 * 6 * 3,
    MATCH_CLUES = BEATEN_CLUES + SEATS * SORTS * 6 * 6,
    CLUES = MATCH_CLUES + SEATS * 2 * 12 * 12,
    /* A split has at most one single for each rank, and its other plays take two cards.
     */
    MOST_CLUES = 1 + RANKS + SEATS * (3 + 2 * ((RANKS + LARGEST_HAND) / 2)),
};

/* Lists the clues that are true of a node, and returns how many. The stage is first. */
int list_clues(const Setting *setting, const Node *node, uint16_t clues[MOST_CLUES]);

#define WIDE 64   /* units in the first layer */
#define NARROW 32 /* and in the second */
#define OUTPUTS 3

typedef struct {
    int8_t first[CLUES][WIDE];
    struct {
        int8_t second[WIDE / 4][NARROW][4]; /* four inputs at a time */
        int8_t second_biases[NARROW];
        int8_t third[OUTPUTS][NARROW];
        int8_t third_biases[OUTPUTS];
    } stages[STAGES];
} Guide;

/* Gives, in 2048ths, the binary logarithms of the landlord's odds and of the size of
 * each side's proof, should it win. */
typedef void Network(const Guide *guide, const uint16_t *clues, int count,
                     int32_t outputs[OUTPUTS]);

/* Returns the quickest that this processor can run, or the one that any can. */
Network *choose_network(bool is_portable);

Efforts guess_efforts(const Guide *guide, Network *network, const Setting *setting,
                      const Node *node);

#endif
