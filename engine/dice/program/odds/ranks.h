/* The sum of the dice at some positions of a sorted roll, found without listing the rolls. */
#pragma once

#include "program/odds/faces.h"

enum { RANKED_MOST_POOLS = 3 };

/* The pools are rolled together, and none has the empty die. Position 1 is the highest die, or the
 * lowest. A position may be listed twice, and one that does not exist adds nothing. */
faces *faces_at_positions(budget *work, const like_dice *pools, size_t pool_count,
                          const int64_t *positions, size_t position_count, bool lowest_first);
