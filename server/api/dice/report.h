/* Samples and exact distributions as an estimate's JSON, and that JSON as CSV or text.
 *
 * Each function adds to `estimate`, which already says what was asked, and reads `quantiles`,
 * `confidence`, `outcomes` and `weights` from `options`. One that would make the reply too large
 * refuses before it lists the outcomes. */
#pragma once

#include <parlor/dice.h>

#include "core/call.h"

#define DEFAULT_CONFIDENCE 0.95

/* The `quantiles` of a request as a new list, or the default ones. */
json_t *dice_quantiles_of(const json_t *request);

bool dice_report_sample(json_t *estimate, const parlor_sample *sample, const json_t *options,
                        problem *problem);
bool dice_report_distribution(json_t *estimate, const parlor_distribution *distribution,
                              const json_t *options, problem *problem);

/* The estimate of a stored sample: `samples`, and `counts`, each a `value` and its `count`. */
json_t *dice_summarize(int64_t samples, const json_t *counts, const json_t *options,
                       problem *problem);

/* Replies with an estimate, taking the reference, or passes on the refusal if that is NULL. CSV
 * needs its outcomes, and text their counts or weights. */
bool dice_reply_estimate(api_call *call, api_format format, json_t *estimate);

size_t dice_printed_size(const json_t *value);

/* Refuses a reply of that size as `too_costly` if it is past the limit. */
bool dice_reply_fits(size_t bytes, const char *advice, problem *problem);
