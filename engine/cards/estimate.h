/* How many guesses a group of candidates will take in all, judged by its size alone. */
#pragma once

#include "cards/splitter.h"

/* Estimates are whole numbers, of which this many make a guess. */
enum { ONE_GUESS = 1024 };

/* Exact for groups of one and two. Splitting a group always lowers the sum of the estimates. */
group_cost estimate_guesses;
