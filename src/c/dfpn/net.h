/* The guide: a small network that guesses who wins, and how large the proof will be.
 *
 * It only orders the search, so no weights can change an answer. They are signed bytes,
 * which tools/train_guide.py writes in the order of `Net`. The arithmetic is in
 * integers, so every processor makes the same guesses.
 */
#ifndef DOUDIZHU_GUIDE_H
#define DOUDIZHU_GUIDE_H

#include "node.h"
#include "trans_table.h"

/* Where each kind of clue starts. clues.c says what they are. */
enum {
    HOLDINGS = 35,
    MAX_PLAYS = 12, /* that it tells apart */
    STAGES = 3 * SEATS,
    STAGE_BASE = 0,
    RANK_BASE = STAGE_BASE + STAGES,
    SIZE_BASE = RANK_BASE + RANKS * HOLDINGS,
    PLAYS_BASE = SIZE_BASE + SEATS * (MAX_HAND_SIZE + 1),
    ROUND_BASE = PLAYS_BASE + SEATS * (MAX_PLAYS + 1),
    BEATEN_BASE = ROUND_BASE + SEATS * 4 * 6 * 3,
    MATCH_BASE = BEATEN_BASE + SEATS * CATEGORIES * 6 * 6,
    FEATURES = MATCH_BASE + SEATS * 2 * 12 * 12,
    /* A split has at most one single for each rank, and its other plays take two cards.
     */
    MAX_ACTIVE_FEATURES = 1 + RANKS + SEATS * (3 + 2 * ((RANKS + MAX_HAND_SIZE) / 2)),
};

/* Lists the clues that are true of a node, and returns how many. The stage is first. */
int list_features(const Problem *problem, const Node *node,
                  uint16_t features[MAX_ACTIVE_FEATURES]);

#define FIRST_UNITS 64  /* units in the first layer */
#define SECOND_UNITS 32 /* and in the second */
#define OUTPUTS 3

typedef struct {
    int8_t first[FEATURES][FIRST_UNITS];
    struct {
        int8_t second[FIRST_UNITS / 4][SECOND_UNITS][4]; /* four inputs at a time */
        int8_t second_biases[SECOND_UNITS];
        int8_t third[OUTPUTS][SECOND_UNITS];
        int8_t third_biases[OUTPUTS];
    } stages[STAGES];
} Net;

/* Gives, in 2048ths, the binary logarithms of the landlord's odds and of the size of
 * each side's proof, should it win. */
typedef void ForwardPass(const Net *net, const uint16_t *features, int count,
                         int32_t outputs[OUTPUTS]);

/* Returns the quickest that this processor can run, or the one that any can. */
ForwardPass *choose_forward_pass(bool is_portable);

ProofNumbers estimate_proof_numbers(const Net *net, ForwardPass *forward,
                                    const Problem *problem, const Node *node);

#endif
