/* The arithmetic of the dice language: 32-bit integers, each operation clamping its own result.
 * Nothing here can trap. */
#pragma once

#include "language/tree.h"

static inline int32_t dice_clamp(int64_t value) {
    return value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : (int32_t)value;
}

static inline int32_t dice_negate(int32_t a) {
    return dice_clamp(-(int64_t)a);
}

static inline int32_t dice_add(int32_t a, int32_t b) {
    return dice_clamp((int64_t)a + b);
}

static inline int32_t dice_subtract(int32_t a, int32_t b) {
    return dice_clamp((int64_t)a - b);
}

static inline int32_t dice_multiply(int32_t a, int32_t b) {
    return dice_clamp((int64_t)a * b);
}

/* Rounds towards zero. Every division by zero gives 0. */
static inline int32_t dice_divide(int32_t a, int32_t b) {
    return b == 0 ? 0 : b == -1 ? dice_negate(a) : a / b;
}

/* Has the sign of `a`. */
static inline int32_t dice_remainder(int32_t a, int32_t b) {
    return b == 0 || b == -1 ? 0 : a % b;
}

static inline int32_t dice_divide_floor(int32_t a, int32_t b) {
    return dice_divide(a, b) - (dice_remainder(a, b) != 0 && (a < 0) != (b < 0));
}

static inline int32_t dice_divide_ceil(int32_t a, int32_t b) {
    return dice_divide(a, b) + (dice_remainder(a, b) != 0 && (a < 0) == (b < 0));
}

/* 0^0 is 1, and a negative power is 0 except of 1 and -1. */
static inline int32_t dice_power(int32_t base, int32_t exponent) {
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
        if (power != dice_clamp(power)) {
            return base < 0 && odd ? INT32_MIN : INT32_MAX;
        }
    }
    return (int32_t)power;
}

static inline int32_t dice_highest(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t dice_lowest(int32_t a, int32_t b) {
    return a < b ? a : b;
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

/* `op` is binary. */
static inline int32_t dice_apply(dice_op op, int32_t a, int32_t b) {
    switch (op) {
    case DICE_ADD:
        return dice_add(a, b);
    case DICE_SUBTRACT:
        return dice_subtract(a, b);
    case DICE_MULTIPLY:
        return dice_multiply(a, b);
    case DICE_DIVIDE:
        return dice_divide(a, b);
    case DICE_DIVIDE_FLOOR:
        return dice_divide_floor(a, b);
    case DICE_DIVIDE_CEIL:
        return dice_divide_ceil(a, b);
    case DICE_REMAINDER:
        return dice_remainder(a, b);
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

/* The value of a node that rolls nothing and has no body. `values` holds those of the others. */
static inline int32_t dice_calculate(const dice_node *node, const int32_t *values) {
    if (dice_is_binary(node->op)) {
        return dice_apply(node->op, values[node->left], values[node->right]);
    }
    if (node->op == DICE_NEGATE) {
        return dice_negate(values[node->left]);
    }
    return node->op == DICE_NUMBER ? node->value : values[node->left];
}
