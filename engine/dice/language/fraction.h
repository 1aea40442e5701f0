/* What `floor`, `ceil`, `round` and `trunc` round: a fraction, made exactly of whole numbers and
 * decimals by signs, `+`, `-`, `*` and `/`.
 *
 * Most fractions never get here, as binding rewrites them in whole numbers (scaling.h). Each of
 * these takes a DICE_ROUND, and recurses over its fraction. */
#pragma once

#include "language/fault.h"

enum { MOST_OPERATIONS_IN_A_FRACTION = 500 };

/* `values` holds the whole numbers, by node, and may be NULL if each is a DICE_NUMBER. On a fault,
 * `result` is a stand-in. */
dice_fault dice_round(const dice_tree *tree, uint32_t node, const int32_t *values, int32_t *result);

typedef struct dice_round_bounds {
    int32_t low;
    int32_t high;
    bool may_fault;
} dice_round_bounds;

dice_round_bounds dice_bound_rounding(const dice_tree *tree, uint32_t node);
