/* Choosing a guess on a priced deck by playing the most promising ones out to the end.
 *
 * Every game pays for its winning guess, so only the others count. Their cost, over all of a
 * position's candidates, is its waste. */
#pragma once

#include "partition.h"

typedef struct haggler haggler;

/* `usual_waste` is that of a fair strategy on this deck, and sets the scale of the estimates. */
haggler *haggler_new(int size, const parlor_prices *prices, uint64_t usual_waste);
void haggler_free(haggler *state);

enum { MOST_WIDTH = 256 };

/* The best guess found for two candidates or more. It plays out the `width` guesses with the lowest
 * estimates, and each position below them with a narrower width, down to the estimate alone. */
parlor_hand haggle(haggler *state, const hand_group *candidates, size_t width);
