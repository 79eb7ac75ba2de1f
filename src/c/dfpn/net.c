#include "net.h"

/* Activations and the weights of the first two layers are in units of 1/64. The second
 * layer's biases and the last layer's weights are in 1/32, and the last biases in 1/8.
 */
static void forward(const Net *net, const Kernels *kernels, const uint16_t *features,
                    int count, int32_t outputs[OUTPUTS])
{
    static const int16_t zeros[FIRST_UNITS] = {0};
    const StageLayers *layers = &net->stages[features[0] - STAGE_BASE];
    int16_t first_sums[FIRST_UNITS], second[SECOND_UNITS];
    int8_t first[FIRST_UNITS];
    int32_t second_sums[SECOND_UNITS];
    kernels->sum_rows(first_sums, zeros, net->first, FIRST_UNITS, features,
                      (size_t)count);
    kernels->clamp_and_pack(first, first_sums, FIRST_UNITS);
    kernels->multiply(second_sums, SECOND_UNITS, layers->second, first, FIRST_UNITS);
    for (int unit = 0; unit < SECOND_UNITS; unit++) {
        /* The sums are smaller than 2^20, so this fits. */
        int16_t sum =
            (int16_t)((second_sums[unit] >> 6) + 2 * layers->second_biases[unit]);
        second[unit] = sum < 0 ? 0 : sum;
    }
    for (int output = 0; output < OUTPUTS; output++) {
        int32_t sum = 256 * layers->third_biases[output];
        for (int unit = 0; unit < SECOND_UNITS; unit++)
            sum += second[unit] * layers->third[output][unit];
        outputs[output] = sum;
    }
}

/* The bits of a float are roughly its logarithm, which is accurate enough here. */

#define BITS_OF_ONE 0x3F800000
#define ONE_DOUBLING 0x800000

static inline float rough_exp2(float exponent)
{
    exponent = exponent < 0 ? 0 : exponent < 50 ? exponent : 50;
    int32_t bits = BITS_OF_ONE + (int32_t)(exponent * ONE_DOUBLING);
    float power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* Approximates log2(1 + 2^x). If the odds against are 2^x, that is -log2(chance). */
static inline float softplus(float x)
{
    return x < -3 ? 0 : x > 3 ? x : (x + 3) * (x + 3) / 12;
}

/* A side's proof number is size^SIZE_POWER / chance^CHANCE_POWER. */
#define SIZE_POWER 1.4f
#define CHANCE_POWER 3.0f

ProofNumbers estimate_proof_numbers(const Net *net, const Kernels *kernels,
                                    const Problem *problem, const Node *node)
{
    uint16_t features[MAX_ACTIVE_FEATURES + 1];
    int32_t outputs[OUTPUTS];
    forward(net, kernels, features, list_features(problem, node, features), outputs);
    float odds = (float)outputs[0] / 2048;
    ProofNumbers numbers;
    for (int side = 0; side < 2; side++)
        numbers.of[side] = rough_exp2(SIZE_POWER * (float)outputs[1 + side] / 2048 +
                                      CHANCE_POWER * softplus(side ? odds : -odds));
    return numbers;
}
