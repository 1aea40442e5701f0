/* Checks on a job's record that hold whichever version of the engine made it. */
#pragma once

#include <parlor/random.h>

#include "base/json.h"

/* Another version may plan otherwise, so only the form of the header's options is checked. */
bool dice_audit_options(const json_t *header, problem *problem);

/* Solves an exact estimate again, or checks a sample against its counts and against the odds. If
 * this version cannot work the expression out, and nothing else is wrong, the code of the refusal
 * is `cannot_check`. */
bool dice_audit_estimate(const json_t *options, const parlor_seed *seed, const json_t *estimate,
                         problem *problem);

/* As json_same(), but for the last digits of reals, which another version may round otherwise. */
bool dice_nearly_same(const json_t *a, const json_t *b);
