#include "garden/routes.h"

#include <parlor/garden.h>

limit solver_conflicts = {"solver_conflicts", PARLOR_DEFAULT_CONFLICTS, 0, INT32_MAX,
                          "SAT conflicts before a rule is `undecided`"};

static bool is_trial(void) {
    return api_is_hurried() && solver_conflicts.value > PARLOR_QUICK_CONFLICTS;
}

uint32_t garden_budget(void) {
    return is_trial() ? PARLOR_QUICK_CONFLICTS : (uint32_t)solver_conflicts.value;
}

void garden_problem(problem *problem, const parlor_error *error, const char *pointer) {
    if (error->status == PARLOR_UNDECIDED && is_trial()) {
        (void)refuse_for_now(problem);
    } else {
        problem_from_engine(problem, error, pointer);
    }
}
