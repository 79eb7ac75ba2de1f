/* The integer vector operations of the neural networks.
 *
 * A *path* has these operations for one instruction set. All paths give the same
 * integers, so a network gives the same answers on every processor. No array needs to
 * be aligned. Every `width` must be a multiple of 64.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define MAX_ACTIVATION 127

/* The weights from four inputs to 32 outputs, as [output][input]. A layer is an array
 * of tiles: first those of outputs 0 to 31, in the order of the inputs, and so on. */
#define TILE_INPUTS 4
#define TILE_OUTPUTS 32
typedef struct {
    int8_t weights[TILE_OUTPUTS * TILE_INPUTS];
} Tile;

/* The tests call these through ctypes, so tests/core/kernels.py repeats this layout. */
typedef struct {
    const char *name;
    /* Sets `sums` to `start` plus the listed rows of a matrix, with wraparound. */
    void (*sum_rows)(int16_t *sums, const int16_t *start, const int8_t *matrix,
                     size_t width, const uint16_t *rows, size_t row_count);
    /* Limits each sum to the range from 0 to MAX_ACTIVATION. */
    void (*clamp_and_pack)(int8_t *activations, const int16_t *sums, size_t width);
    /* Sets each output to the weighted sum of `width` activations, none of which may be
     * negative. `output_count` must be a multiple of TILE_OUTPUTS. */
    void (*multiply)(int32_t *outputs, size_t output_count, const Tile *layer,
                     const int8_t *activations, size_t width);
} Kernels;

/* The paths of this build, from the slowest to the fastest. The first is plain C. */
extern const Kernels VECTOR_PATHS[];

/* Returns how many of the paths this machine can run. It is too slow to call often. */
int count_usable_paths(void);
