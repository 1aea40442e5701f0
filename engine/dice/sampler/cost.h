/* What sampling costs at the least, by arithmetic on a plan. */
#pragma once

#include <parlor/dice.h>

#include "sampler/vector/plan.h"

/* The work that one evaluation is sure to tell its budget of. */
double cost_in_work(const sampler_plan *plan);

/* If every evaluation costs the same and the budget is too small for them all, refuses the very
 * roll that evaluating one after another would have stopped at. */
parlor_status cost_check_budget(const sampler_plan *plan, uint64_t samples, uint64_t budget,
                                parlor_shortfall *shortfall, parlor_error *error);
