/* Whether a sample that cannot be replayed could have come from its expression. */
#pragma once

#include "base/json.h"

/* Checks any estimate's summary against itself. */
bool dice_summary_is_coherent(const json_t *estimate, problem *problem);

/* Checks a sample against `odds`, an estimate of any method that lists its outcomes. An honest
 * sample fails less than once in a hundred million. */
bool dice_sample_is_likely(const json_t *sample, const json_t *odds, problem *problem);
