#include "garden/budget.h"

#include <parlor/garden.h>

limit solver_conflicts = {"solver_conflicts", PARLOR_DEFAULT_CONFLICTS, 0, INT32_MAX,
                          "SAT conflicts before a rule is `undecided`"};
