/* The language's arithmetic on rows of vectors. It must match language/arithmetic.h. */
#pragma once

#include "language/arithmetic.h"
#include "sampler/vector/vector.h"

/* `wrapped` unless the sign bit of `overflowed` is set; there, the limit on the side of `sign`. */
KERNEL vector clamp_overflow(vector wrapped, vector overflowed, vector sign) {
    return choose(overflowed >> 31, (sign >> 31) ^ INT32_MAX, wrapped);
}

KERNEL vector add(vector a, vector b) {
    vector sum = (vector)((uvector)a + (uvector)b);
    return clamp_overflow(sum, (sum ^ a) & (sum ^ b), a);
}

KERNEL vector subtract(vector a, vector b) {
    vector difference = (vector)((uvector)a - (uvector)b);
    return clamp_overflow(difference, (a ^ b) & (difference ^ a), a);
}

KERNEL vector multiply(vector a, vector b) {
    uvector low = (uvector)a * (uvector)b;
    uvector high = multiply_high((uvector)a, (uvector)b);
    high -= (uvector)(a >> 31 & b) + (uvector)(b >> 31 & a); /* as the factors are signed */
    return clamp_overflow((vector)low, (vector)high != (vector)low >> 31, a ^ b);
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

/* By squaring. A clamped factor keeps its sign, and clamps every product that it goes into. */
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

/* Sets `out`, which may be either operand, to `left op right`. */
static void apply_to_rows(dice_op op, const vector *left, const vector *right, vector *out,
                          size_t vectors) {
#define EACH(formula)                                                                              \
    for (size_t i = 0; i < vectors; i++) {                                                         \
        vector a = left[i];                                                                        \
        vector b = right[i];                                                                       \
        out[i] = formula;                                                                          \
    }                                                                                              \
    break

    switch (op) {
    case DICE_ADD:
        EACH(add(a, b));
    case DICE_SUBTRACT:
        EACH(subtract(a, b));
    case DICE_MULTIPLY:
        EACH(multiply(a, b));
    case DICE_DIVIDE:
        EACH(divide(a, b).quotient);
    case DICE_DIVIDE_FLOOR:
        EACH(divide_floor(a, b));
    case DICE_DIVIDE_CEIL:
        EACH(divide_ceil(a, b));
    case DICE_REMAINDER:
        EACH(divide(a, b).remainder);
    case DICE_POWER:
        EACH(power(a, b));
    case DICE_HIGHEST:
        EACH(greater(a, b));
    case DICE_LOWEST:
        EACH(lesser(a, b));
    case DICE_AND:
        EACH(-((a != 0) & (b != 0)));
    case DICE_OR:
        EACH(-((a | b) != 0));
    default:
        EACH(-compare(op, a, b));
    }
#undef EACH
}
