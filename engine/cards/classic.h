/* The `classic` strategy: Austen McClernon's heuristic, guess for guess. */
#pragma once

#include "cards/sample.h"
#include "cards/splitter.h"

parlor_hand classic_opening(int size);

group_cost classic_cost;

/* Any later guess. The splitter must weigh groups by classic_cost(). */
parlor_hand classic_guess(splitter *split, const hand_sample *candidates);
