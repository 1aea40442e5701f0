/* The arithmetic of the dice language. A value is a 32-bit integer. An operation is worked out in
 * 64 bits, so that it can be seen whether its true value is one. Nothing here can trap. */
#pragma once

#include "language/tree.h"

static inline int32_t dice_clamp(int64_t value) {
    return value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : (int32_t)value;
}

static inline bool dice_overflows(int64_t value) {
    return value < INT32_MIN || value > INT32_MAX;
}

/* Of a division `op`, whose divisor is not 0. */
static inline int64_t dice_quotient(dice_op op, int64_t a, int64_t b) {
    if (op == DICE_DIVIDE_NEAREST) {
        a = 2 * a + b;
        b = 2 * b;
    }
    bool is_negative = (a < 0) != (b < 0);
    if (op == DICE_DIVIDE || a % b == 0) {
        return a / b;
    }
    return op == DICE_DIVIDE_CEIL ? a / b + !is_negative : a / b - is_negative;
}

/* 0^0 is 1, and a negative power is 0 except of 1 and -1. Past the range only its sign is true. */
static inline int64_t dice_power(int32_t base, int32_t exponent) {
    bool odd = exponent % 2 != 0;
    if (exponent == 0 || base == 1 || base == -1) {
        return odd ? base : 1;
    }
    if (exponent < 0 || base == 0) {
        return 0;
    }
    int64_t power = 1;
    for (int32_t i = 0; i < exponent; i++) { /* at most 32 turns, as the base is 2 or larger */
        power *= base;
        if (dice_overflows(power)) {
            return base < 0 && odd ? INT64_MIN : INT64_MAX;
        }
    }
    return power;
}

static inline int32_t dice_highest(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t dice_lowest(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline uint64_t dice_gcd(uint64_t a, uint64_t b) {
    while (b != 0) {
        uint64_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

/* For qsort(), on values or on structs that begin with one. */
static inline int dice_by_value(const void *a, const void *b) {
    int32_t left = *(const int32_t *)a;
    int32_t right = *(const int32_t *)b;
    return (left > right) - (left < right);
}

/* `test` is a comparison. */
static inline bool dice_matches(dice_op test, int32_t a, int32_t b) {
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

/* The test that passes just where `test` fails. */
static inline dice_op dice_opposite(dice_op test) {
    switch (test) {
    case DICE_EQUAL:
        return DICE_UNEQUAL;
    case DICE_UNEQUAL:
        return DICE_EQUAL;
    case DICE_LESS:
        return DICE_AT_LEAST;
    case DICE_AT_MOST:
        return DICE_GREATER;
    case DICE_GREATER:
        return DICE_AT_MOST;
    default:
        return DICE_LESS;
    }
}

static inline bool dice_is_division(dice_op op) {
    return op >= DICE_DIVIDE && op <= DICE_DIVIDE_NEAREST;
}

static inline bool dice_divides_by_zero(dice_op op, int32_t a, int32_t b) {
    return op == DICE_POWER ? a == 0 && b < 0
                            : b == 0 && (dice_is_division(op) || op == DICE_REMAINDER);
}

/* The true value of an operator, or 0 if it divides by 0. One of one operand ignores `b`. */
static inline int64_t dice_true_value(dice_op op, int32_t a, int32_t b) {
    switch (op) {
    case DICE_NEGATE:
        return -(int64_t)a;
    case DICE_ABS:
        return a < 0 ? -(int64_t)a : a;
    case DICE_ADD:
        return (int64_t)a + b;
    case DICE_SUBTRACT:
        return (int64_t)a - b;
    case DICE_MULTIPLY:
        return (int64_t)a * b;
    case DICE_DIVIDE:
    case DICE_DIVIDE_FLOOR:
    case DICE_DIVIDE_CEIL:
    case DICE_DIVIDE_NEAREST:
        return b == 0 ? 0 : dice_quotient(op, a, b);
    case DICE_REMAINDER:
        return b == 0 || b == -1 ? 0 : a % b;
    case DICE_POWER:
        return dice_power(a, b);
    case DICE_HIGHEST:
        return dice_highest(a, b);
    case DICE_LOWEST:
        return dice_lowest(a, b);
    case DICE_AND:
        return a && b;
    case DICE_OR:
        return a || b;
    case DICE_LET:
        return b;
    default:
        return dice_matches(op, a, b);
    }
}

/* PARLOR_OK if the operator has a value, and otherwise why not. */
static inline parlor_status dice_check(dice_op op, int32_t a, int32_t b) {
    return dice_divides_by_zero(op, a, b)              ? PARLOR_DIVISION_BY_ZERO
           : dice_overflows(dice_true_value(op, a, b)) ? PARLOR_OVERFLOW
                                                       : PARLOR_OK;
}

/* The value, or its stand-in (fault.h) if there is none. */
static inline int32_t dice_apply(dice_op op, int32_t a, int32_t b) {
    return dice_clamp(dice_true_value(op, a, b));
}
