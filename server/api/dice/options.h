/* The options of an estimate, from a request to the settled form that a job stores.
 *
 * Settled options have every default but `tail`'s filled in, `samples` in place of `max_error`, and
 * under `limits` those of the server's limits that can change an answer rather than refuse it. So
 * they and a seed give the same estimate on any server, and settling them again changes nothing. */
#pragma once

#include "base/json.h"
#include "dice/limits.h"

/* With `auto`. */
#define DEFAULT_TAIL 1e-12

/* Refuses options that conflict or are past the allowance. Any JSON is safe here. */
json_t *dice_options_settle(const json_t *request, const dice_allowance *allowance,
                            problem *problem);

/* What the engine is to be told, from settled options. The seed and progress are left empty. */
parlor_expression_limits dice_options_parsing(const json_t *options);
parlor_solving dice_options_solving(const json_t *options);
parlor_sampling dice_options_sampling(const json_t *options);
