#include "kernels.h"

#include <string.h>

/* An activation is below 128, so the sum of two products always fits in 16 bits. The
 * plain, AVX2 and NEON paths rely on that. */

static inline int32_t read_four(const int8_t *activations)
{
    int32_t four;
    memcpy(&four, activations, sizeof four);
    return four;
}

/* Plain C. Compilers turn its short loops over local arrays into SSE2. Small changes
 * can stop that, so after any change run the benchmark `vectors` with gcc and clang. */

static void sum_rows_plain(int16_t *sums, const int16_t *start, const int8_t *matrix,
                           size_t width, const uint16_t *rows, size_t row_count)
{
    for (size_t first = 0; first < width; first += 64) {
        int16_t totals[64];
        memcpy(totals, start + first, sizeof totals);
        for (size_t i = 0; i < row_count; i++) {
            int8_t row[64];
            memcpy(row, matrix + rows[i] * width + first, sizeof row);
            for (size_t j = 0; j < 64; j++)
                totals[j] = (int16_t)(totals[j] + row[j]);
        }
        memcpy(sums + first, totals, sizeof totals);
    }
}

static void clamp_and_pack_plain(int8_t *activations, const int16_t *sums, size_t width)
{
    for (size_t j = 0; j < width; j++) {
        int16_t sum = sums[j] < 0 ? 0 : sums[j];
        activations[j] = (int8_t)(sum < MAX_ACTIVATION ? sum : MAX_ACTIVATION);
    }
}

/* Each argument holds two bytes, as SSE2 can multiply only 16-bit numbers. */
static inline int16_t two_products(int16_t weights, int16_t activations)
{
    int16_t low_weight = (int16_t)((int16_t)((uint16_t)weights << 8) >> 8);
    return (int16_t)(low_weight * (activations & 255) +
                     (weights >> 8) * (activations >> 8));
}

static void multiply_plain(int32_t *outputs, size_t output_count, const Tile *layer,
                           const int8_t *activations, size_t width)
{
    for (size_t first = 0; first < output_count; first += TILE_OUTPUTS) {
        int32_t totals[TILE_OUTPUTS] = {0}, repeated[TILE_OUTPUTS];
        for (size_t j = 0; j < width; j += TILE_INPUTS, layer++) {
            int16_t inputs[2 * TILE_OUTPUTS], pairs[2 * TILE_OUTPUTS];
            for (size_t i = 0; i < TILE_OUTPUTS; i++)
                repeated[i] = read_four(activations + j);
            memcpy(inputs, repeated, sizeof inputs);
            memcpy(pairs, layer, sizeof pairs);
            for (size_t i = 0; i < 2 * TILE_OUTPUTS; i++)
                pairs[i] = two_products(pairs[i], inputs[i]);
            for (size_t i = 0; i < TILE_OUTPUTS; i++)
                totals[i] += pairs[2 * i] + pairs[2 * i + 1];
        }
        memcpy(outputs + first, totals, sizeof totals);
    }
}

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define HAS_AVX2
#include <immintrin.h>

#if __GNUC__ >= 12 || __clang_major__ >= 14 || _MSC_VER >= 1930
#define HAS_VNNI
#endif

/* On Windows, gcc aligns the stack only to 16 bytes, but then keeps 32-byte vectors
 * there with aligned moves (its bug 54412). This makes those moves unaligned ones. */
#if defined(__MINGW32__) && !defined(__clang__)
__asm__(".macro vmovdqa operands:vararg; vmovdqu \\operands; .endm");
#endif

/* gcc and clang must be told which functions may use more than SSE2. */
#if defined(__GNUC__) || defined(__clang__)
#define USING(features) __attribute__((target(features)))
#else
#define USING(features)
#endif
#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define STORE(address, vector) _mm256_storeu_si256((__m256i *)(address), vector)

USING("avx2")
static void sum_rows_avx2(int16_t *sums, const int16_t *start, const int8_t *matrix,
                          size_t width, const uint16_t *rows, size_t row_count)
{
    for (size_t first = 0; first < width; first += 64) {
        __m256i totals[4];
        for (size_t v = 0; v < 4; v++)
            totals[v] = LOAD(start + first + 16 * v);
        for (size_t i = 0; i < row_count; i++) {
            const int8_t *row = matrix + rows[i] * width + first;
            for (size_t v = 0; v < 4; v++) {
                __m128i bytes = _mm_loadu_si128((const __m128i *)(row + 16 * v));
                totals[v] = _mm256_add_epi16(totals[v], _mm256_cvtepi8_epi16(bytes));
            }
        }
        for (size_t v = 0; v < 4; v++)
            STORE(sums + first + 16 * v, totals[v]);
    }
}

USING("avx2")
static void clamp_and_pack_avx2(int8_t *activations, const int16_t *sums, size_t width)
{
    for (size_t j = 0; j < width; j += 32) {
        __m256i bytes = _mm256_packs_epi16(LOAD(sums + j), LOAD(sums + j + 16));
        bytes = _mm256_max_epi8(bytes, _mm256_setzero_si256());
        /* Packing interleaves its arguments, and this restores their order. */
        STORE(activations + j, _mm256_permute4x64_epi64(bytes, 0xD8));
    }
}

USING("avx2")
static void multiply_avx2(int32_t *outputs, size_t output_count, const Tile *layer,
                          const int8_t *activations, size_t width)
{
    const __m256i ones = _mm256_set1_epi16(1);
    for (size_t first = 0; first < output_count; first += TILE_OUTPUTS) {
        __m256i totals[4];
        for (size_t v = 0; v < 4; v++)
            totals[v] = _mm256_setzero_si256();
        for (size_t j = 0; j < width; j += TILE_INPUTS, layer++) {
            __m256i inputs = _mm256_set1_epi32(read_four(activations + j));
            for (size_t v = 0; v < 4; v++) {
                __m256i pairs =
                    _mm256_maddubs_epi16(inputs, LOAD(layer->weights + 32 * v));
                totals[v] = _mm256_add_epi32(totals[v], _mm256_madd_epi16(pairs, ones));
            }
        }
        for (size_t v = 0; v < 4; v++)
            STORE(outputs + first + 8 * v, totals[v]);
    }
}

#ifdef HAS_VNNI
/* Each instruction waits for the one before it, so even and odd tiles have separate
 * totals. */
USING("avx2,avxvnni")
static void multiply_vnni(int32_t *outputs, size_t output_count, const Tile *layer,
                          const int8_t *activations, size_t width)
{
    for (size_t first = 0; first < output_count; first += TILE_OUTPUTS) {
        __m256i even[4], odd[4];
        for (size_t v = 0; v < 4; v++)
            even[v] = odd[v] = _mm256_setzero_si256();
        for (size_t j = 0; j < width; j += 2 * TILE_INPUTS, layer += 2) {
            __m256i a = _mm256_set1_epi32(read_four(activations + j));
            __m256i b = _mm256_set1_epi32(read_four(activations + j + TILE_INPUTS));
            for (size_t v = 0; v < 4; v++) {
                even[v] = _mm256_dpbusd_avx_epi32(even[v], a,
                                                  LOAD(layer[0].weights + 32 * v));
                odd[v] =
                    _mm256_dpbusd_avx_epi32(odd[v], b, LOAD(layer[1].weights + 32 * v));
            }
        }
        for (size_t v = 0; v < 4; v++)
            STORE(outputs + first + 8 * v, _mm256_add_epi32(even[v], odd[v]));
    }
}
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define CPUID(out, leaf, subleaf) __cpuidex((int *)(out), leaf, subleaf)

USING("xsave") static unsigned saved_registers(void)
{
    return (unsigned)_xgetbv(0);
}
#else
#include <cpuid.h>
#define CPUID(out, leaf, subleaf)                                                      \
    __cpuid_count(leaf, subleaf, out[0], out[1], out[2], out[3])

static unsigned saved_registers(void)
{
    unsigned low, high; /* gcc has no _xgetbv before version 8 */
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

/* The bits are those of Intel's manual, volume 2A, under CPUID. */
int count_usable_paths(void)
{
    enum { EAX, EBX, ECX };
    enum {
        OSXSAVE_AND_AVX = 3 << 27,
        XMM_AND_YMM = 6,
        AVX2 = 1 << 5,
        AVX_VNNI = 1 << 4
    };
    unsigned highest[4], basic[4], extended[4];
    CPUID(highest, 0, 0);
    CPUID(basic, 1, 0);
    /* The system must also save the wide registers when it switches between threads. */
    if (highest[EAX] < 7 || (basic[ECX] & OSXSAVE_AND_AVX) != OSXSAVE_AND_AVX ||
        (saved_registers() & XMM_AND_YMM) != XMM_AND_YMM)
        return 1;
    CPUID(extended, 7, 0);
    if (!(extended[EBX] & AVX2))
        return 1;
#ifdef HAS_VNNI
    CPUID(extended, 7, 1); /* a subleaf that does not exist gives zeros */
    if (extended[EAX] & AVX_VNNI)
        return 3;
#endif
    return 2;
}

#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define HAS_NEON
#include <arm_neon.h>

static void sum_rows_neon(int16_t *sums, const int16_t *start, const int8_t *matrix,
                          size_t width, const uint16_t *rows, size_t row_count)
{
    for (size_t first = 0; first < width; first += 64) {
        int16x8_t totals[8];
        for (size_t v = 0; v < 8; v++)
            totals[v] = vld1q_s16(start + first + 8 * v);
        for (size_t i = 0; i < row_count; i++) {
            const int8_t *row = matrix + rows[i] * width + first;
            for (size_t v = 0; v < 8; v++)
                totals[v] = vaddw_s8(totals[v], vld1_s8(row + 8 * v));
        }
        for (size_t v = 0; v < 8; v++)
            vst1q_s16(sums + first + 8 * v, totals[v]);
    }
}

static void clamp_and_pack_neon(int8_t *activations, const int16_t *sums, size_t width)
{
    for (size_t j = 0; j < width; j += 8)
        vst1_s8(activations + j,
                vmax_s8(vqmovn_s16(vld1q_s16(sums + j)), vdup_n_s8(0)));
}

static void multiply_neon(int32_t *outputs, size_t output_count, const Tile *layer,
                          const int8_t *activations, size_t width)
{
    for (size_t first = 0; first < output_count; first += TILE_OUTPUTS) {
        int32x4_t totals[8];
        for (size_t v = 0; v < 8; v++)
            totals[v] = vdupq_n_s32(0);
        for (size_t j = 0; j < width; j += TILE_INPUTS, layer++) {
            int8x16_t inputs =
                vreinterpretq_s8_s32(vdupq_n_s32(read_four(activations + j)));
            for (size_t v = 0; v < 8; v++) {
                int8x16_t weights = vld1q_s8(layer->weights + 16 * v);
                int16x8_t low = vmull_s8(vget_low_s8(weights), vget_low_s8(inputs));
                int16x8_t high = vmull_high_s8(weights, inputs);
                totals[v] = vpadalq_s16(totals[v], vpaddq_s16(low, high));
            }
        }
        for (size_t v = 0; v < 8; v++)
            vst1q_s32(outputs + first + 4 * v, totals[v]);
    }
}

#endif

const Kernels VECTOR_PATHS[] = {
    {"plain C", sum_rows_plain, clamp_and_pack_plain, multiply_plain},
#ifdef HAS_AVX2
    {"AVX2", sum_rows_avx2, clamp_and_pack_avx2, multiply_avx2},
#endif
#ifdef HAS_VNNI
    {"AVX-VNNI", sum_rows_avx2, clamp_and_pack_avx2, multiply_vnni},
#endif
#ifdef HAS_NEON
    {"NEON", sum_rows_neon, clamp_and_pack_neon, multiply_neon},
#endif
};

#ifndef HAS_AVX2
int count_usable_paths(void)
{
    return sizeof VECTOR_PATHS / sizeof *VECTOR_PATHS; /* every 64-bit ARM has NEON */
}
#endif
