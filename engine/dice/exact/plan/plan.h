/* Estimates the work of building a schedule, in one pass that looks at no single case. */
#pragma once

#include <parlor/dice.h>

#include "exact/compile/schedule.h"
#include "exact/odds/cost.h"

typedef struct exact_plan {
    cost price;    /* of the finished distribution, its summary included */
    double fewest; /* outcomes */
    double most;
} exact_plan;

/* Also sets each task's `room`. With `weights`, the price includes printing them all. Fails with
 * PARLOR_UNBOUNDED, or with PARLOR_NEVER_ENDS where that is so whatever the dice show. */
parlor_status schedule_plan(schedule *compiled, bool weights, exact_plan *plan,
                            parlor_error *error);
