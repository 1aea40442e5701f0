/* The lowest and highest values that a node might take, and what might go wrong on the way, from
 * those of its operands. Evaluators check for a fault only where these allow one. */
#pragma once

#include "language/tree.h"

/* Sets a node's bounds, and its pool's extents; the nodes before it have theirs. An input may be
 * anything. */
void dice_bound_node(dice_tree *tree, uint32_t index);

/* Whether the dice that a pool leaves may add up to a number outside the range. */
bool dice_sum_may_overflow(const dice_pool *pool);

/* A pool's dice after the clauses that act on each. */
dice_extent dice_bound_source(const dice_tree *tree, const dice_pool *pool);

/* What is left after a clause that leaves some of the dice. */
dice_extent dice_extent_after(const dice_tree *tree, dice_extent dice, const dice_clause *clause);

/* Two lots of dice, together. */
dice_extent dice_extent_join(dice_extent a, dice_extent b);
