/* Samples and exact distributions as an estimate's JSON.
 *
 * Each function adds to `estimate`, which already says what was asked, and reads `quantiles`,
 * `confidence`, `outcomes` and `weights` from `options`. One that would make the reply too large
 * refuses before it lists the outcomes. */
#pragma once

#include <parlor/dice.h>

#include "base/json.h"

#define DEFAULT_CONFIDENCE 0.95
#define LEAVE_OUT_WEIGHTS "Ask for JSON without `weights`, or for CSV."

/* The `quantiles` of a request as a new list, or the default ones. */
json_t *dice_quantiles_of(const json_t *request);

bool dice_report_sample(json_t *estimate, const parlor_sample *sample, const json_t *options,
                        problem *problem);

/* Frees the distribution, as early as it can: it and its JSON could not both fit a call's memory.
 */
bool dice_report_distribution(json_t *estimate, parlor_distribution *distribution,
                              const json_t *options, problem *problem);
