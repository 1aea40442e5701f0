/* Answering settled options (options.h): exactly where that is asked for or affordable, and
 * otherwise by sampling. The plan alone chooses; the clock only stops work that has overrun. */
#pragma once

#include "base/json.h"
#include "dice/limits.h"

/* Refuses what can be seen to fail without doing the work. */
bool dice_estimate_admit(const json_t *options, const dice_allowance *allowance, problem *problem);

/* The estimate. If `progress` stops the work, the refusal means nothing. */
json_t *dice_estimate(const json_t *options, const parlor_seed *seed,
                      const dice_allowance *allowance, parlor_progress progress, problem *problem);
