/* Answering settled options (options.h): exactly where that is asked for or affordable, and
 * otherwise by sampling. The plan alone chooses; the clock only stops work that has overrun. */
#pragma once

#include "base/json.h"
#include "dice/limits.h"

/* What an estimate takes of an allowance. */
typedef struct dice_effort {
    double samples;
    double dice;
    double operations;
    double steps;
} dice_effort;

/* Refuses what can be seen to fail without doing the work, and otherwise gives its least effort. */
bool dice_estimate_admit(const json_t *options, const dice_allowance *allowance,
                         dice_effort *effort, problem *problem);

/* The estimate. If `progress` stops the work, the refusal means nothing. `effort` may be NULL. */
json_t *dice_estimate(const json_t *options, const parlor_seed *seed,
                      const dice_allowance *allowance, parlor_progress progress,
                      dice_effort *effort, problem *problem);

/* The same for a request, whose seed and options are still to be settled. */
json_t *dice_estimate_reply(const json_t *request, const dice_allowance *allowance,
                            parlor_progress progress, problem *problem);
