/* Any text is refused as an expression, or has a long form that means the same. Whatever is rolled
 * or sampled from it is an outcome of its exact distribution. */
#include <parlor/dice.h>
#include <stdlib.h>
#include <string.h>

#include "common/utf8.h"
#include "harness/target.h"

enum { MOST_NAMES = 8, DICE_BUDGET = 2000, SAMPLES = 8, MOST_OUTCOMES = 2000, MOST_STEPS = 200000 };

/* NULL if it has more names than this gives values to, or is refused for their values. */
static parlor_function *bind(const parlor_expression *expression) {
    static const int32_t values[MOST_NAMES] = {3, 6, 0, -2, 1, INT32_MAX, INT32_MIN, 20};
    parlor_variable variables[MOST_NAMES];
    parlor_inputs inputs = {.arguments = values, .variables = variables};
    for (size_t i = 0; i < MOST_NAMES; i++) {
        const char *name = parlor_expression_variable(expression, i);
        variables[i] = (parlor_variable){name, name ? values[strlen(name) % MOST_NAMES] : 0};
        inputs.variable_count += name != NULL;
        inputs.argument_count += parlor_expression_parameter(expression, i) != NULL;
    }
    parlor_function *function;
    parlor_status status = parlor_function_bind(expression, &inputs, &function, NULL);
    if (status == PARLOR_OK) {
        return function;
    }
    require(status == PARLOR_BAD_EXPRESSION || inputs.variable_count == MOST_NAMES ||
            inputs.argument_count == MOST_NAMES);
    return NULL;
}

/* False if the dice ran out, or the roll has no value. */
static bool roll(const parlor_function *function, int32_t *result) {
    parlor_roll *made;
    parlor_status status =
        parlor_function_roll(function, &(parlor_seed){{0}}, DICE_BUDGET, &made, NULL, NULL);
    if (status != PARLOR_OK) {
        require(status == PARLOR_DICE_BUDGET_EXHAUSTED || status == PARLOR_NEVER_ENDS ||
                status == PARLOR_TOO_COSTLY || status == PARLOR_OVERFLOW ||
                status == PARLOR_DIVISION_BY_ZERO);
        return false;
    }
    *result = parlor_roll_result(made);
    require(!strpbrk(parlor_roll_text(made), "\r\n"));
    parlor_roll_free(made);
    return true;
}

static void require_outcome(const parlor_distribution *exact, int32_t value) {
    size_t count = parlor_distribution_summary(exact).outcome_count;
    size_t index = 0;
    while (index < count && parlor_distribution_outcome(exact, index).value != value) {
        index++;
    }
    require(index < count);
}

static void compare_methods(const parlor_function *function) {
    parlor_solving solving = {MOST_STEPS, PARLOR_DICE_CALL_BYTES, MOST_OUTCOMES};
    parlor_sampling sampling = {{{0}}, SAMPLES, DICE_BUDGET, MOST_OUTCOMES};
    parlor_distribution *exact = NULL;
    parlor_sample *sample = NULL;
    bool solved = parlor_function_solve(function, &solving, &exact, NULL) == PARLOR_OK;
    parlor_status sampled = parlor_function_sample(function, &sampling, &sample, NULL, NULL);
    require(!solved || (sampled != PARLOR_OVERFLOW && sampled != PARLOR_DIVISION_BY_ZERO));
    if (solved && sampled == PARLOR_OK) {
        for (size_t i = 0; i < parlor_sample_summary(sample).outcome_count; i++) {
            require_outcome(exact, parlor_sample_outcome(sample, i).value);
        }
    }
    int32_t result;
    if (solved && roll(function, &result)) {
        require_outcome(exact, result);
    }
    parlor_sample_free(sample);
    parlor_distribution_free(exact);
}

static void require_same_function(const parlor_expression *typed, const parlor_expression *again) {
    parlor_function *functions[] = {bind(typed), bind(again)};
    if (functions[0] && functions[1]) {
        int32_t results[2] = {0};
        require(roll(functions[0], &results[0]) == roll(functions[1], &results[1]));
        require(results[0] == results[1]);
        compare_methods(functions[0]);
    }
    parlor_function_free(functions[0]);
    parlor_function_free(functions[1]);
}

void try_input(const char *text, size_t length) {
    parlor_expression *typed;
    parlor_error error;
    if (parlor_expression_parse(text, NULL, &typed, &error) != PARLOR_OK) {
        require_clear_refusal(&error, PARLOR_BAD_EXPRESSION, text);
        free(parlor_expression_offer(text, NULL, 1));
        return;
    }
    const parlor_warning *warning;
    for (size_t i = 0; (warning = parlor_expression_warning(typed, i)); i++) {
        require(utf8_is_valid(warning->message) && warning->span.end <= length);
    }
    parlor_expression *again;
    char *printed = parlor_expression_print(typed);
    require(!utf8_is_valid(text) || utf8_is_valid(printed));
    require(parlor_expression_parse(printed, NULL, &again, NULL) == PARLOR_OK);
    require_same_function(typed, again);
    free(printed);
    parlor_expression_free(typed);
    parlor_expression_free(again);
}
