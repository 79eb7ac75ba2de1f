/* The guide's arithmetic, once in plain C and once for processors with AVX2.
 *
 * Units and the first two layers' weights are in 64ths, and the last layer's weights in
 * 32nds. The second layer's biases are in 32nds, and the last one's in 8ths.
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
    /* Packing clamps to a byte, but takes the halves of its arguments in turn. */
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
    /* A unit is now under 2^15, so a 16-bit multiplication will do. */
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

ForwardPass *choose_forward_pass(bool is_portable)
{
    return !is_portable && __builtin_cpu_supports("avx2") ? forward_avx2
                                                          : forward_portable;
}

#else

ForwardPass *choose_forward_pass(bool is_portable)
{
    (void)is_portable;
    return forward_portable;
}

#endif
