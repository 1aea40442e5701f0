/* The lowest and highest values that a node might take, from those of its operands. */
#pragma once

#include "language/tree.h"

/* Sets a node's `low` and `high`, and its pool's extents; the nodes before it have theirs. An input
 * may be anything. */
void dice_bound_node(dice_tree *tree, uint32_t index);

/* A pool's dice after the clauses that act on each. */
dice_extent dice_bound_source(const dice_tree *tree, const dice_pool *pool);

/* What is left after a clause that leaves some of the dice. */
dice_extent dice_extent_after(const dice_tree *tree, dice_extent dice, const dice_clause *clause);

/* Two lots of dice, together. */
dice_extent dice_extent_join(dice_extent a, dice_extent b);
