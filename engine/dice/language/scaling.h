/* Rewriting a fraction in whole numbers over one denominator, so that it costs no more than they
 * do:
 *
 *     floor(1.5 * 2d6 + d4 / 3)        (3 * 2d6 * 3 + d4 * 2), divided by 6 and rounded down
 *
 * That can be done where every divisor but the last is a constant, and the bounds show that no
 * numerator leaves the range. */
#pragma once

#include "language/tree.h"

/* What becomes of one node of the expression. Start from {0}, which changes nothing. */
typedef struct dice_scaling {
    dice_op op;       /* a fraction, or the DICE_ROUND above it, becomes this operator */
    int32_t constant; /* a decimal or a divisor becomes this, and a DICE_ROUND divides by it */
    int32_t factor;   /* if not 0, the node is then multiplied by this */
    bool is_rewritten;
} dice_scaling;

/* Fills in `scalings`, by node, for the DICE_ROUND `node` of an expression, if that can be done.
 * `bound` has each node as it is once the inputs are known. */
void dice_plan_scaling(const dice_tree *tree, uint32_t node, const dice_node *bound,
                       dice_scaling *scalings);
