/* Any expression is planned, and one whose plan is small is solved to a
 * number of outcomes that it foresaw, and with probabilities that add up. */
#include <math.h>
#include <parlor/dice.h>

#include "harness/target.h"

enum { MOST_STEPS = 3000000, MOST_OUTCOMES = 100000 };

static const double tail = 1e-4;

static void require_sound(const parlor_distribution *exact, const parlor_plan *plan) {
    parlor_solved solution = parlor_distribution_solution(exact);
    size_t count = parlor_distribution_summary(exact).outcome_count;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += parlor_distribution_outcome(exact, i).probability;
    }
    require(fabs(total - 1) < 1e-9);
    require(solution.error_bound <= tail && solution.condition_probability <= 1);
    bool is_as_planned = solution.steps == plan->steps; /* a condition may ask for a deeper cut */
    require(!is_as_planned || (plan->min_outcomes <= count && count <= plan->max_outcomes));
}

void try_input(const char *text, size_t length) {
    (void)length;
    parlor_expression *expression = NULL;
    parlor_function *function = NULL;
    parlor_distribution *exact = NULL;
    parlor_plan plan;
    parlor_solving solving = {MOST_STEPS, PARLOR_DICE_CALL_BYTES, MOST_OUTCOMES, .tail = tail};
    if (parlor_expression_parse(text, NULL, &expression, NULL) == PARLOR_OK &&
        parlor_function_bind(expression, NULL, &function, NULL) == PARLOR_OK &&
        parlor_function_plan(function, &solving, &plan, NULL) == PARLOR_OK &&
        parlor_function_solve(function, &solving, &exact, NULL) == PARLOR_OK) {
        require_sound(exact, &plan);
    }
    parlor_distribution_free(exact);
    parlor_function_free(function);
    parlor_expression_free(expression);
}
