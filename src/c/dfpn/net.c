/* The forward pass, in plain C and for AVX2. Both give the same integers.
 *
 * Activations and the weights of the first two layers are in units of 1/64. The second
 * layer's biases and the last layer's weights are in 1/32, and the last biases in 1/8.
 */
#include "net.h"

#define MAX_ACTIVATION 127

static inline int clamp(int number, int most)
{
    return number < 0 ? 0 : number < most ? number : most;
}

static void forward_portable(const Net *net, const uint16_t *features, int count,
                             int32_t outputs[OUTPUTS])
{
    int16_t wide[FIRST_UNITS] = {0};
    for (int i = 0; i < count; i++)
        for (int unit = 0; unit < FIRST_UNITS; unit++)
            wide[unit] = (int16_t)(wide[unit] + net->first[features[i]][unit]);
    for (int unit = 0; unit < FIRST_UNITS; unit++)
        wide[unit] = (int16_t)clamp(wide[unit], MAX_ACTIVATION);
    int stage = features[0] - STAGE_BASE;
    int32_t narrow[SECOND_UNITS];
    for (int unit = 0; unit < SECOND_UNITS; unit++)
        narrow[unit] = 128 * net->stages[stage].second_biases[unit];
    for (int four = 0; four < FIRST_UNITS / 4; four++)
        for (int unit = 0; unit < SECOND_UNITS; unit++)
            for (int i = 0; i < 4; i++)
                narrow[unit] +=
                    wide[4 * four + i] * net->stages[stage].second[four][unit][i];
    for (int output = 0; output < OUTPUTS; output++) {
        outputs[output] = 256 * net->stages[stage].third_biases[output];
        for (int unit = 0; unit < SECOND_UNITS; unit++)
            outputs[output] += clamp(narrow[unit], INT32_MAX) / 64 *
                               net->stages[stage].third[output][unit];
    }
}

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2")))

/* Reads eight bytes as 32-bit numbers. */
WITH_AVX2 static inline __m256i widen(const int8_t *bytes)
{
    return _mm256_cvtepi8_epi32(_mm_loadl_epi64((const void *)bytes));
}

WITH_AVX2 static void forward_avx2(const Net *net, const uint16_t *features, int count,
                                   int32_t outputs[OUTPUTS])
{
    const __m256i zero = _mm256_setzero_si256();
    __m256i sums[FIRST_UNITS / 16], narrow[SECOND_UNITS / 8];
    for (int v = 0; v < FIRST_UNITS / 16; v++)
        sums[v] = zero;
    for (int i = 0; i < count; i++)
        for (int v = 0; v < FIRST_UNITS / 16; v++) {
            __m128i row =
                _mm_loadu_si128((const void *)&net->first[features[i]][16 * v]);
            sums[v] = _mm256_add_epi16(sums[v], _mm256_cvtepi8_epi16(row));
        }
    /* Packing clamps to a byte, but interleaves its arguments. The permute fixes
     * that. */
    int32_t fours[FIRST_UNITS / 4];
    for (int v = 0; v < FIRST_UNITS / 32; v++) {
        __m256i bytes = _mm256_packs_epi16(sums[2 * v], sums[2 * v + 1]);
        bytes = _mm256_permute4x64_epi64(_mm256_max_epi8(bytes, zero), 0xD8);
        _mm256_storeu_si256((void *)&fours[8 * v], bytes);
    }
    int stage = features[0] - STAGE_BASE;
    for (int v = 0; v < SECOND_UNITS / 8; v++)
        narrow[v] =
            _mm256_slli_epi32(widen(&net->stages[stage].second_biases[8 * v]), 7);
    for (int four = 0; four < FIRST_UNITS / 4; four++)
        for (int v = 0; v < SECOND_UNITS / 8; v++) {
            const void *weights = net->stages[stage].second[four][8 * v];
            __m256i pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(fours[four]),
                                                 _mm256_loadu_si256(weights));
            narrow[v] = _mm256_add_epi32(
                narrow[v], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    /* An activation is now below 2^15, so a 16-bit multiplication is enough. */
    for (int v = 0; v < SECOND_UNITS / 8; v++)
        narrow[v] = _mm256_srli_epi32(_mm256_max_epi32(narrow[v], zero), 6);
    for (int output = 0; output < OUTPUTS; output++) {
        __m256i sum = zero;
        for (int v = 0; v < SECOND_UNITS / 8; v++) {
            __m256i weights = widen(&net->stages[stage].third[output][8 * v]);
            sum = _mm256_add_epi32(sum, _mm256_madd_epi16(narrow[v], weights));
        }
        __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sum),
                                     _mm256_extracti128_si256(sum, 1));
        half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
        half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1));
        outputs[output] =
            _mm_cvtsi128_si32(half) + 256 * net->stages[stage].third_biases[output];
    }
}

#endif

static void forward(const Net *net, bool is_portable, const uint16_t *features,
                    int count, int32_t outputs[OUTPUTS])
{
#ifdef WITH_AVX2
    if (!is_portable && __builtin_cpu_supports("avx2")) {
        forward_avx2(net, features, count, outputs);
        return;
    }
#endif
    (void)is_portable;
    forward_portable(net, features, count, outputs);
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

ProofNumbers estimate_proof_numbers(const Net *net, bool is_portable,
                                    const Problem *problem, const Node *node)
{
    uint16_t features[MAX_ACTIVE_FEATURES + 1];
    int32_t outputs[OUTPUTS];
    forward(net, is_portable, features, list_features(problem, node, features),
            outputs);
    float odds = (float)outputs[0] / 2048;
    ProofNumbers numbers;
    for (int side = 0; side < 2; side++)
        numbers.of[side] = rough_exp2(SIZE_POWER * (float)outputs[1 + side] / 2048 +
                                      CHANCE_POWER * softplus(side ? odds : -odds));
    return numbers;
}
