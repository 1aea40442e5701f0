#include "dice/function.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "dice/refusals.h"

static json_t *warnings_to_json(const parlor_expression *expression) {
    json_t *warnings = json_array();
    const parlor_warning *warning;
    while ((warning = parlor_expression_warning(expression, json_array_size(warnings)))) {
        json_array_append_new(warnings, dice_warning_to_json(warning));
    }
    return warnings;
}

static bool refuse_inputs(const parlor_expression *expression, size_t given,
                          const parlor_error *error, problem *problem) {
    if (error->status != PARLOR_BAD_ARITY) {
        return refuse_engine(problem, error, error->has_span ? "/expression" : "/variables");
    }
    size_t expected = 0;
    while (parlor_expression_parameter(expression, expected)) {
        expected++;
    }
    problem_from_engine(problem, error, "/args");
    problem_add(problem, "expected", json_integer((json_int_t)expected));
    problem_add(problem, "given", json_integer((json_int_t)given));
    return false;
}

static bool bind_inputs(const parlor_expression *expression, const json_t *request,
                        parlor_function **bound, problem *problem) {
    json_t *args = json_object_get(request, "args");
    json_t *named = json_object_get(request, "variables");
    int32_t *arguments = allocate((json_array_size(args) + 1) * sizeof *arguments);
    parlor_variable *variables = allocate((json_object_size(named) + 1) * sizeof *variables);
    parlor_inputs inputs = {.arguments = arguments, .variables = variables};
    const char *name;
    json_t *value;
    json_array_foreach(args, inputs.argument_count, value) {
        arguments[inputs.argument_count] = (int32_t)json_integer_value(value);
    }
    json_object_foreach(named, name, value) {
        variables[inputs.variable_count++] =
            (parlor_variable){name, (int32_t)json_integer_value(value)};
    }
    parlor_error error;
    bool sound = parlor_function_bind(expression, &inputs, bound, &error) == PARLOR_OK ||
                 refuse_inputs(expression, inputs.argument_count, &error, problem);
    free(arguments);
    free(variables);
    return sound;
}

static void add_offers(problem *problem, const char *text, const parlor_expression_limits *limits) {
    json_t *offers = json_array();
    char *offer;
    for (size_t i = 0; (offer = parlor_expression_offer(text, limits, i)); i++) {
        json_array_append_new(offers, json_string(offer));
        free(offer);
    }
    if (json_array_size(offers) > 0) {
        problem_add(problem, "offers", json_incref(offers));
    }
    json_decref(offers);
}

parlor_expression *dice_expression_read(const json_t *request, parlor_expression_limits limits,
                                        problem *problem) {
    const char *text = json_text_or(request, "expression", "");
    parlor_expression *expression = NULL;
    parlor_error error;
    if (parlor_expression_parse(text, &limits, &expression, &error) != PARLOR_OK) {
        problem_from_engine(problem, &error, "/expression");
        dice_point_to_programs(problem, text);
        add_offers(problem, text, &limits);
    }
    return expression;
}

bool dice_function_read(const json_t *request, parlor_expression_limits limits,
                        dice_function *function, problem *problem) {
    *function = (dice_function){0};
    parlor_expression *expression = dice_expression_read(request, limits, problem);
    bool sound = expression && bind_inputs(expression, request, &function->bound, problem);
    if (sound) {
        char *long_form = must_have(parlor_expression_print(expression));
        function->expression = json_string(long_form);
        function->warnings = warnings_to_json(expression);
        function->is_yes_or_no = parlor_expression_is_yes_or_no(expression);
        free(long_form);
    }
    parlor_expression_free(expression);
    return sound;
}

void dice_function_clear(dice_function *function) {
    parlor_function_free(function->bound);
    json_decref(function->expression);
    json_decref(function->warnings);
    *function = (dice_function){0};
}
