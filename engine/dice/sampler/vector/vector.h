/* Vectors of 32-bit lanes, as wide as the including file is compiled for, and the few operations
 * that the compilers' vector extensions lack. No other file names an instruction set.
 *
 * A mask is a vector that is -1 in the lanes where something holds, and 0 in the rest. */
#pragma once

#include "evaluator/draw.h"
#include "language/tree.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

#ifdef __AVX2__
enum { WIDTH = 8 };
#else
enum { WIDTH = 4 };
#endif

typedef int32_t vector __attribute__((vector_size(4 * WIDTH), may_alias));
typedef uint32_t uvector __attribute__((vector_size(4 * WIDTH), may_alias));

KERNEL vector splat(int32_t value) {
    return (vector){0} + value;
}

KERNEL uvector usplat(uint32_t value) {
    return (uvector){0} + value;
}

/* A bit for each lane of the mask, or whose sign bit is set. */
KERNEL unsigned lane_bits(vector mask) {
#if defined __AVX2__
    return (unsigned)_mm256_movemask_ps((__m256)mask);
#elif defined __SSE2__
    return (unsigned)_mm_movemask_ps((__m128)mask);
#else
    mask >>= 31;
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

KERNEL bool any(vector mask) {
    return lane_bits(mask) != 0;
}

KERNEL vector choose(vector mask, vector chosen, vector otherwise) {
#ifdef __AVX2__
    return (vector)_mm256_blendv_ps((__m256)otherwise, (__m256)chosen, (__m256)mask);
#else
    return (mask & chosen) | (~mask & otherwise);
#endif
}

KERNEL uvector uchoose(vector mask, uvector chosen, uvector otherwise) {
    return (uvector)choose(mask, (vector)chosen, (vector)otherwise);
}

KERNEL vector lesser(vector a, vector b) {
#ifdef __AVX2__
    return (vector)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    return choose(a < b, a, b);
#endif
}

KERNEL vector greater(vector a, vector b) {
#ifdef __AVX2__
    return (vector)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return choose(a > b, a, b);
#endif
}

KERNEL uvector ulesser(uvector a, uvector b) {
#ifdef __AVX2__
    return (uvector)_mm256_min_epu32((__m256i)a, (__m256i)b);
#else
    return uchoose(a < b, a, b);
#endif
}

/* The upper halves of the 64-bit products. */
KERNEL uvector multiply_high(uvector a, uvector b) {
#ifdef __AVX2__
    __m256i even = _mm256_mul_epu32((__m256i)a, (__m256i)b);
    __m256i odd =
        _mm256_mul_epu32(_mm256_srli_epi64((__m256i)a, 32), _mm256_srli_epi64((__m256i)b, 32));
    return (uvector)_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA);
#else
    typedef uint64_t products __attribute__((vector_size(8 * WIDTH)));
    return __builtin_convertvector(
        __builtin_convertvector(a, products) * __builtin_convertvector(b, products) >> 32, uvector);
#endif
}

KERNEL int32_t greatest_lane(vector values) {
#ifdef __AVX2__
    values =
        greater(values, (vector)_mm256_permute2x128_si256((__m256i)values, (__m256i)values, 1));
#endif
    int32_t first = values[0] > values[1] ? values[0] : values[1];
    int32_t second = values[2] > values[3] ? values[2] : values[3];
    return first > second ? first : second;
}

/* Of counts that are small enough to add up in 32 bits. */
KERNEL uint32_t total_of_lanes(vector counts) {
    uint32_t total = 0;
    for (int lane = 0; lane < WIDTH; lane++) {
        total += (uint32_t)counts[lane];
    }
    return total;
}

/* The mask of `a test b`. */
KERNEL vector compare(dice_op test, vector a, vector b) {
    switch (test) {
    case DICE_EQUAL:
        return a == b;
    case DICE_UNEQUAL:
        return a != b;
    case DICE_LESS:
        return a < b;
    case DICE_AT_MOST:
        return a <= b;
    case DICE_GREATER:
        return a > b;
    default:
        return a >= b;
    }
}
