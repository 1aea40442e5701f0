/* The language's arithmetic on rows of vectors. It must match language/arithmetic.h. */
#pragma once

#include "language/arithmetic.h"
#include "sampler/vector/vector.h"

/* These three wrap round. The sign bit of each `_overflows` says where they did. */

KERNEL vector add(vector a, vector b) {
    return (vector)((uvector)a + (uvector)b);
}

KERNEL vector add_overflows(vector a, vector b) {
    return (add(a, b) ^ a) & (add(a, b) ^ b);
}

KERNEL vector subtract(vector a, vector b) {
    return (vector)((uvector)a - (uvector)b);
}

KERNEL vector subtract_overflows(vector a, vector b) {
    return (a ^ b) & (subtract(a, b) ^ a);
}

KERNEL vector multiply(vector a, vector b) {
    return (vector)((uvector)a * (uvector)b);
}

KERNEL vector multiply_overflows(vector a, vector b) {
    uvector high = multiply_high((uvector)a, (uvector)b);
    high -= (uvector)(a >> 31 & b) + (uvector)(b >> 31 & a); /* as the factors are signed */
    return (vector)high != multiply(a, b) >> 31;
}

typedef struct division {
    vector quotient;
    vector remainder;
} division;

/* A quotient of 32-bit integers is never so near a whole number that a double rounds it to one. */
KERNEL division divide(vector a, vector b) {
    typedef double reals __attribute__((vector_size(8 * WIDTH)));
    vector by_zero = b == 0;
    vector by_minus_one = b == -1;
    vector divisor = choose(by_zero | by_minus_one, splat(1), b);
    vector quotient = __builtin_convertvector(
        __builtin_convertvector(a, reals) / __builtin_convertvector(divisor, reals), vector);
    return (division){choose(by_minus_one, subtract(splat(0), a), quotient & ~by_zero),
                      a - quotient * divisor};
}

KERNEL vector divide_floor(vector a, vector b) {
    division result = divide(a, b);
    return result.quotient + ((result.remainder != 0) & ((a ^ b) < 0));
}

KERNEL vector divide_ceil(vector a, vector b) {
    division result = divide(a, b);
    return result.quotient - ((result.remainder != 0) & ((a ^ b) >= 0));
}

KERNEL vector magnitude(vector a) {
    return subtract(a ^ a >> 31, a >> 31);
}

KERNEL vector divide_nearest(vector a, vector b) {
    division result = divide(a, b);
    uvector twice = (uvector)magnitude(result.remainder) * 2;
    vector is_negative = (a ^ b) < 0;
    vector goes_out =
        choose(is_negative, twice > (uvector)magnitude(b), twice >= (uvector)magnitude(b));
    return result.quotient + (goes_out & (result.remainder != 0) & (is_negative | 1));
}

/* By squaring. */
KERNEL vector power(vector base, vector exponent) {
    vector odd = -(exponent & 1);
    vector is_unit = (base == 1) | (base == -1);
    vector result = choose(exponent < 0, is_unit & choose(odd, base, splat(1)), splat(1));
    exponent = lesser(greater(exponent, splat(0)), 32 - odd); /* as good as any higher one */
    for (; any(exponent > 0); exponent >>= 1) {
        result = multiply(result, choose(-(exponent & 1), base, splat(1)));
        base = multiply(base, base);
    }
    return result;
}

#define EACH(statement)                                                                            \
    for (size_t i = 0; i < vectors; i++) {                                                         \
        __attribute__((unused)) vector a = left[i];                                                \
        __attribute__((unused)) vector b = right[i];                                               \
        statement;                                                                                 \
    }                                                                                              \
    break

/* Sets `out`, which may be either operand, to `left op right`, in the lanes where that has a value.
 */
static void apply_to_rows(dice_op op, const vector *left, const vector *right, vector *out,
                          size_t vectors) {
    switch (op) {
    case DICE_NEGATE:
        EACH(out[i] = subtract(splat(0), a));
    case DICE_ABS:
        EACH(out[i] = magnitude(a));
    case DICE_ADD:
        EACH(out[i] = add(a, b));
    case DICE_SUBTRACT:
        EACH(out[i] = subtract(a, b));
    case DICE_MULTIPLY:
        EACH(out[i] = multiply(a, b));
    case DICE_DIVIDE:
        EACH(out[i] = divide(a, b).quotient);
    case DICE_DIVIDE_FLOOR:
        EACH(out[i] = divide_floor(a, b));
    case DICE_DIVIDE_CEIL:
        EACH(out[i] = divide_ceil(a, b));
    case DICE_DIVIDE_NEAREST:
        EACH(out[i] = divide_nearest(a, b));
    case DICE_REMAINDER:
        EACH(out[i] = divide(a, b).remainder);
    case DICE_POWER:
        EACH(out[i] = power(a, b));
    case DICE_HIGHEST:
        EACH(out[i] = greater(a, b));
    case DICE_LOWEST:
        EACH(out[i] = lesser(a, b));
    case DICE_AND:
        EACH(out[i] = -((a != 0) & (b != 0)));
    case DICE_OR:
        EACH(out[i] = -((a | b) != 0));
    default:
        EACH(out[i] = -compare(op, a, b));
    }
}

/* A power is suspect unless its base has so few bits that it surely fits. */
KERNEL vector power_may_fault(vector base, vector exponent) {
    typedef float reals __attribute__((vector_size(4 * WIDTH)));
    vector bits = ((vector) __builtin_convertvector(base, reals) >> 23 & 0xFF) - 126;
    return choose(exponent<0, base == 0, multiply(lesser(exponent, splat(32)), bits)> 31);
}

/* Sets the sign bit of `suspect` at least in the lanes where `left op right` has no value. */
static void find_faults(dice_op op, const vector *left, const vector *right, vector *suspect,
                        size_t vectors) {
    switch (op) {
    case DICE_NEGATE:
    case DICE_ABS:
        EACH(suspect[i] = a == INT32_MIN);
    case DICE_ADD:
        EACH(suspect[i] = add_overflows(a, b));
    case DICE_SUBTRACT:
        EACH(suspect[i] = subtract_overflows(a, b));
    case DICE_MULTIPLY:
        EACH(suspect[i] = multiply_overflows(a, b));
    case DICE_POWER:
        EACH(suspect[i] = power_may_fault(a, b));
    default:
        EACH(suspect[i] = (b == 0) | ((a == INT32_MIN) & (b == -1)));
    }
}
#undef EACH
