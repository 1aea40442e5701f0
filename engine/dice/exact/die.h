/* One die of a pool, once it has been rerolled and has exploded.
 *
 * A reroll has a closed form whatever its limit. An explosion takes a turn for each added roll. */
#pragma once

#include "exact/meter.h"
#include "exact/odds.h"
#include "language/tree.h"

/* `values` holds the value of each operand of the pool, by node. No explosion is unlimited, and no
 * unlimited reroll matches every face. The weights are in lowest terms. */
odds odds_of_die(const dice_tree *tree, const dice_pool *pool, const int32_t *values, meter *work);

/* How often a weight differs from that of the cell before, counting the two ends. */
double odds_edges(const odds *die, uint64_t stride);
