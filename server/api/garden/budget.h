/* How hard the solver may work on one question before the answer is `undecided`. */
#pragma once

#include "core/call.h"

extern limit solver_conflicts;

/* Where moves are made, this is only enough for an easy question. */
uint32_t garden_budget(void);

/* As problem_from_engine(), but a question that had only that much goes to the compute pool. */
void garden_problem(problem *problem, const parlor_error *error, const char *pointer);
