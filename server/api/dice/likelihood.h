/* Whether an estimate that cannot be made again could have come from its expression. */
#pragma once

#include "base/json.h"

/* Checks any estimate's summary against itself. */
bool dice_summary_is_coherent(const json_t *estimate, problem *problem);

/* Checks a sampled or truncated estimate against `odds`, an estimate of any method that lists its
 * outcomes. An honest sample fails less than once in a hundred million. */
bool dice_estimate_is_likely(const json_t *estimate, const json_t *odds, problem *problem);
