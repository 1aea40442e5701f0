/* The `classic` strategy: Austen McClernon's heuristic, guess for guess. */
#pragma once

#include "cards/house/sample.h"
#include "cards/house/splitter.h"

parlor_hand classic_opening(int size);

group_weight classic_weight;

/* Any later guess. The splitter must weigh groups by classic_weight(). */
parlor_hand classic_guess(splitter *split, const hand_sample *candidates);
