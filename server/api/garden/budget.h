/* How hard the solver may work on one question before the answer is `undecided`. */
#pragma once

#include "base/limit.h"

extern limit solver_conflicts;

static inline uint32_t garden_budget(void) {
    return (uint32_t)solver_conflicts.value;
}
