/* A binary operation on two independent distributions, by the cheapest of three ways:
 *
 *   - a sum or difference of closely set values is a product of polynomials;
 *   - a comparison, highest or lowest is one walk along both, with running totals;
 *   - anything else tries every pair. */
#pragma once

#include "exact/odds/meter.h"
#include "exact/odds/odds.h"
#include "language/tree.h"

/* PARLOR_OK if every pair of outcomes has a value, and otherwise a reason why not. */
parlor_status odds_check(dice_op op, const odds *left, const odds *right);

/* A pair with no value has its stand-in. */
odds odds_combine(dice_op op, const odds *left, const odds *right, meter *work);

/* An upper bound on the result's shape, from the operands' shapes alone. */
shape odds_combine_shape(dice_op op, shape left, shape right);

/* `result` may be a tighter bound than that. */
cost odds_combine_cost(dice_op op, shape left, shape right, shape result);
