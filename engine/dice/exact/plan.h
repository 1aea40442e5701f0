/* Estimates the work of building a program, in one pass that looks at no single case. */
#pragma once

#include <parlor/dice.h>

#include "exact/cost.h"
#include "exact/program.h"

typedef struct exact_plan {
    cost price;    /* of the finished distribution, its summary included */
    double fewest; /* outcomes */
    double most;
} exact_plan;

/* Also sets each task's `room`. With `weights`, the price includes printing them all. Fails with
 * PARLOR_UNBOUNDED, or with PARLOR_NEVER_ENDS where that is so whatever the dice show. */
parlor_status program_plan(program *compiled, bool weights, exact_plan *plan, parlor_error *error);
