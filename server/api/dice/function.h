/* A request's `expression`, `args` and `variables`, between JSON and the engine. */
#pragma once

#include <parlor/dice.h>

#include "core/call.h"

typedef struct dice_function {
    parlor_function *bound;
    json_t *expression; /* in long form */
    json_t *warnings;
    bool is_yes_or_no;
} dice_function;

/* Parses the request's `expression`. A refusal has the whole expressions that its advice offers. */
parlor_expression *dice_expression_read(const json_t *request, parlor_expression_limits limits,
                                        problem *problem);

/* Any JSON is safe here, since a job's options may come from a record. */
bool dice_function_read(const json_t *request, parlor_expression_limits limits,
                        dice_function *function, problem *problem);
void dice_function_clear(dice_function *function);
