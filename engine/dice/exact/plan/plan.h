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

/* Also sets each task's `room`. With `weights`, the price includes printing them all. False if
 * memory ran out. The tree has passed check_all_ends(). */
bool schedule_plan(schedule *compiled, bool weights, exact_plan *plan);
