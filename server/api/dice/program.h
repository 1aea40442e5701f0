/* Running the `program` of a request within an allowance. Any JSON is safe as a request here. */
#pragma once

#include <parlor/dice_program.h>

#include "base/json.h"
#include "dice/limits.h"

/* Refuses a program that cannot be read. */
bool dice_program_admit(const json_t *request, problem *problem);

/* If `progress` stops the work, the refusal means nothing. */
parlor_results *dice_program_run(const json_t *request, const dice_allowance *allowance,
                                 parlor_progress progress, problem *problem);
