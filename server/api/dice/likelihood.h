/* Whether a result that cannot be made again to the last bit could have come from its request. */
#pragma once

#include "base/json.h"

/* As json_same(), but for the last digits of reals, which another version may round otherwise. */
bool dice_nearly_same(const json_t *a, const json_t *b);

/* Checks any estimate's summary against itself. */
bool dice_summary_is_coherent(const json_t *estimate, problem *problem);

/* Checks a sampled or truncated estimate against `odds`, an estimate of any method that lists its
 * outcomes. An honest sample fails less than once in a hundred million. */
bool dice_estimate_is_likely(const json_t *estimate, const json_t *odds, problem *problem);
