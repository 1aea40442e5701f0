/* Any pool at all, by dealing its dice out to the faces in order.
 *
 * The state is how many dice have been dealt and what the kept ones have come to. That follows the
 * language to the letter, and does not mind how far apart the faces are; but it
 * takes time with the cube of the dice, so the other methods go first where they apply. */
#pragma once

#include "exact/methods/pool_size.h"
#include "exact/odds/meter.h"
#include "exact/odds/odds.h"
#include "language/pool.h"

/* The entries of `faces` are in the order of dealing, each with what a kept die adds to the total;
 * they need not ascend. `window` is by the same order, and is not empty. The total is not set. */
odds odds_by_dealing(const odds *faces, uint32_t dice, dice_window window, meter *work);

/* Assumes dealing from the end with fewer dice dropped. */
cost odds_by_dealing_cost(const pool_size *size);
