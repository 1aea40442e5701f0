/* A program's results as JSON and as CSV. Each refuses a reply that would be past the limit. */
#pragma once

#include <parlor/dice_program.h>

#include "base/json.h"

/* Reads `program`, `quantiles` and `outcomes` from the request. The reply's `outputs` are verbatim:
 * as jansson's values they would take many times longer than the program did. */
json_t *dice_program_report(const parlor_results *results, const json_t *request, problem *problem);

/* The caller frees `out`, even after a refusal. */
bool dice_program_print_csv(buffer *out, const parlor_results *results, problem *problem);
