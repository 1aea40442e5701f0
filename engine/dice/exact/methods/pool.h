/* The distribution of a simple pool whose operands are known, by the cheapest method that applies.
 */
#pragma once

#include "exact/methods/pool_size.h"
#include "exact/odds/meter.h"
#include "exact/odds/odds.h"
#include "language/tree.h"

/* `values` holds the value of each operand, by node. `each` is the bracket of an `of`, or NULL for
 * dice. May stop `work` with PARLOR_NEVER_ENDS or PARLOR_OVERFLOW. */
odds odds_of_pool(const dice_tree *tree, const dice_node *node, const int32_t *values,
                  const odds *each, meter *work);

/* Adding up the dice, once the odds of one are known. */
cost pool_sum_cost(const pool_size *size);

/* Counting the survivors that match. Makes `size` that of a pool of dice worth 0 or 1. */
cost pool_count_cost(pool_size *size, dice_op test);
