/* A small neural network that estimates who wins, and how large the proof will be.
 *
 * It only orders the search, so no weights can change an answer. The weights are signed
 * bytes, in the layout of `Net`. tools/train_dfpn_net.py writes them to search/net.bin.
 * All arithmetic is in integers, so every processor gives the same estimates.
 */
#pragma once

#include "net_features.h"
#include "trans_table.h"

#define FIRST_UNITS 64  /* in the first hidden layer */
#define SECOND_UNITS 32 /* in the second hidden layer */
/* The outputs are base-2 logarithms, in units of 1/2048: of the odds that the landlord
 * wins, and then of the size of each side's proof if that side wins. */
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

/* If `is_portable`, it uses plain C even where vector instructions are available. */
ProofNumbers estimate_proof_numbers(const Net *net, bool is_portable,
                                    const Problem *problem, const Node *node);
