/* A random walk among the gardens that meet a goal. It turns the solver's garden, which is the same
 * every time and looks it, into one of many. */
#pragma once

#include "garden/goal.h"

/* Tries `steps` small changes, keeping each that leaves the goal met and the number of pieces from
 * `fewest` to `most`. */
void walk_randomly(parlor_garden *garden, const goal *aim, unsigned fewest, unsigned most,
                   unsigned steps, parlor_random *random);
