/* The finished distribution that callers hold. It keeps its weights as GMP's numbers, which unlike
 * FLINT's are plain heap memory, so that any thread may read or free it. */
#pragma once

#include <parlor/dice.h>

#include "exact/odds/odds.h"

/* Gives the share of the total that the outcomes have, and makes their sum the total. */
double distribution_condition(odds *built);

/* Takes the weights out of `built`, which is still to be cleared. NULL if memory ran out. */
parlor_distribution *distribution_from_odds(odds *built, parlor_solved solution);

/* Making it and reading every outcome; with `weights`, also printing and holding all of those. */
cost distribution_cost(shape form, bool weights);
