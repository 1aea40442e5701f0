/* What the dice routes allow. Estimates have two sets of limits: a call's, and a job's. */
#pragma once

#include <parlor/dice.h>

#include "base/limit.h"

#define DICE_JOBS_PATH "/v1/dice/jobs"
#define TRY_A_JOB "A job has higher limits: POST the request to " DICE_JOBS_PATH "."

typedef struct dice_allowance {
    const char *name; /* "call" or "job" */
    limit samples;
    limit dice;
    limit operations; /* of sampling */
    limit steps;      /* of exact work */
    limit bytes;      /* likewise */
    limit seconds;
} dice_allowance;

extern dice_allowance call_allowance;
extern dice_allowance job_allowance;

extern limit expression_bytes;
extern limit expression_depth;
extern limit roll_dice;
extern limit most_outcomes;
extern limit job_threads;

/* All of the above, ending with NULL. */
extern limit *const dice_limits[];

parlor_expression_limits dice_expression_limits(void);
