/* Keeping and dropping in a pool too large to store.
 *
 * The survivors are the lowest `end` dice less the lowest `start`. To find what the lowest so many
 * are worth, the dice are sorted into buckets by value as they are thrown. Buckets below the cut
 * are settled; the one that holds it is divided in turn, by throwing the very same dice again. That
 * takes one pass for a die of up to 2,048 faces, three at the most, and a fixed 100 KB. */
#pragma once

#include "evaluator/throw.h"

/* How many times the pool is thrown, at the most. */
unsigned ranking_passes(const pool_plan *pool);

/* Finishes the throw and gives the total score of the dice in `window`. `memory` starts as NULL,
 * and is kept from call to call for its owner to free(). Fails as throw_tray() does, or with
 * PARLOR_NO_MEMORY. */
parlor_status ranking_total(void **memory, pool_throw *throw, dice_window window, int64_t *total);
