/* A small neural network that estimates who wins, and how large the proof will be.
 *
 * It only orders the search, so no weights can change an answer. The weights are signed
 * bytes, in the layout of `Net`. tools/train_dfpn_net.py writes them to search/net.bin.
 */
#pragma once

#include "../base/kernels.h"
#include "net_features.h"
#include "trans_table.h"

#define FIRST_UNITS 64  /* in the first hidden layer */
#define SECOND_UNITS 32 /* in the second hidden layer */
/* The outputs are base-2 logarithms, in units of 1/2048: of the odds that the landlord
 * wins, and then of the size of each side's proof if that side wins. */
#define OUTPUTS 3

/* Each stage has its own second and third layers. */
typedef struct {
    Tile second[FIRST_UNITS / TILE_INPUTS * (SECOND_UNITS / TILE_OUTPUTS)];
    int8_t second_biases[SECOND_UNITS];
    int8_t third[OUTPUTS][SECOND_UNITS];
    int8_t third_biases[OUTPUTS];
} StageLayers;

typedef struct {
    int8_t first[FEATURES * FIRST_UNITS]; /* a row for each feature */
    StageLayers stages[STAGES];
} Net;

ProofNumbers estimate_proof_numbers(const Net *net, const Kernels *kernels,
                                    const Problem *problem, const Node *node);
