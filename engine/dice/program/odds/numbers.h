/* The language's operations on two numbers, and sorting. */
#pragma once

#include "program/odds/budget.h"

typedef enum operation {
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_POWER,
    OPERATION_AND,
    OPERATION_OR,
    OPERATION_EQUAL,
    OPERATION_UNEQUAL,
    OPERATION_LESS,
    OPERATION_AT_MOST,
    OPERATION_GREATER,
    OPERATION_AT_LEAST,
    OPERATION_HIGHEST,
    OPERATION_LOWEST,
} operation;

__extension__ typedef __int128 wide_number;

static inline bool operation_compares(operation op) {
    return op >= OPERATION_EQUAL && op <= OPERATION_AT_LEAST;
}

static inline int64_t number_narrowed(budget *work, wide_number number) {
    if (number != (int64_t)number) {
        budget_overflow(work);
    }
    return (int64_t)number;
}

static inline uint64_t number_distance(int64_t low, int64_t high) {
    return (uint64_t)high - (uint64_t)low;
}

/* Both round towards zero, and dividing by 0 gives 0. */
int64_t number_quotient(budget *work, int64_t dividend, int64_t divisor);
int64_t number_power(budget *work, int64_t base, int64_t exponent);

__attribute__((always_inline)) static inline int64_t number_apply(budget *work, operation op,
                                                                  int64_t a, int64_t b) {
    int64_t result = 0;
    bool overflowed = false;
    switch (op) {
    case OPERATION_ADD:
        overflowed = __builtin_add_overflow(a, b, &result);
        break;
    case OPERATION_SUBTRACT:
        overflowed = __builtin_sub_overflow(a, b, &result);
        break;
    case OPERATION_MULTIPLY:
        overflowed = __builtin_mul_overflow(a, b, &result);
        break;
    case OPERATION_DIVIDE:
        return number_quotient(work, a, b);
    case OPERATION_POWER:
        return number_power(work, a, b);
    case OPERATION_AND:
        return (a != 0) & (b != 0);
    case OPERATION_OR:
        return (a | b) != 0;
    case OPERATION_EQUAL:
        return a == b;
    case OPERATION_UNEQUAL:
        return a != b;
    case OPERATION_LESS:
        return a < b;
    case OPERATION_AT_MOST:
        return a <= b;
    case OPERATION_GREATER:
        return a > b;
    case OPERATION_AT_LEAST:
        return a >= b;
    case OPERATION_HIGHEST:
        return a > b ? a : b;
    case OPERATION_LOWEST:
        return a < b ? a : b;
    }
    if (overflowed) {
        budget_overflow(work);
    }
    return result;
}

/* Into ascending order. */
void numbers_sort(budget *work, int64_t *numbers, size_t count);
