/* The odds of `if`, `given` and `turns`, from those of their parts, which are independent. */
#pragma once

#include "exact/odds/meter.h"
#include "exact/odds/odds.h"

/* Whether it can be other than 0, if `truth`; and otherwise whether it can be 0. */
bool odds_can_be(const odds *test, bool truth);

/* A branch that is never taken may be NULL. */
odds odds_of_if(const odds *test, const odds *then, const odds *otherwise, meter *work);

/* The rolls that fail the condition have no outcome but still count in the total, so there may be
 * no outcome at all. `value` is not read if the condition is always 0. */
odds odds_given(const odds *value, const odds *condition);

/* Adds up turn after turn of the DICE_TURNS `node`, setting aside the totals that have reached the
 * target. With no limit it goes on until the chance of going on is at most the tree's `turns_tail`,
 * and stops `work` with PARLOR_UNBOUNDED if its cut-off comes first. `each` is not read if no turn
 * is taken. */
odds odds_of_turns(const dice_tree *tree, const dice_node *node, const int32_t *values,
                   const odds *each, meter *work);

static inline int32_t turns_limit(const dice_tree *tree, const dice_node *node,
                                  const int32_t *values) {
    return node->third == DICE_NONE ? dice_most_turns(tree, node) : values[node->third];
}

/* Of at most `turns` turns, while the totals on the way have at most the shape `totals`. */
cost odds_of_turns_cost(shape each, shape totals, double turns);
