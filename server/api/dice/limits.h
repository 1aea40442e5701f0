/* What the dice routes allow. Estimates have two sets of limits: a call's, and a job's. */
#pragma once

#include <parlor/dice.h>

#include "base/limit.h"

#define DICE_JOBS_PATH "/v1/dice/jobs"
#define DICE_PROGRAMS_PATH "/v1/dice/programs"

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

/* The time that some work has left of an allowance. */
typedef struct dice_timer {
    int64_t deadline;
    parlor_progress progress; /* the caller's, which may stop the work sooner */
} dice_timer;

dice_timer dice_timer_start(const dice_allowance *allowance, parlor_progress progress);

/* The `report` of a parlor_progress whose context is a timer. */
bool dice_timer_report(void *timer, double done);
