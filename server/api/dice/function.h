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

/* Refuses text that did not parse, with the whole expressions that the advice offers. */
bool dice_refuse_text(problem *problem, const char *text, const parlor_expression_limits *limits,
                      const parlor_error *error);

/* Any JSON is safe here, since a job's options may come from a record. */
bool dice_function_read(const json_t *request, parlor_expression_limits limits,
                        dice_function *function, problem *problem);
void dice_function_clear(dice_function *function);

/* As refuse_engine(), for an error from rolling; it adds the numbers of an exhausted budget. */
bool dice_refuse_rolling(problem *problem, const parlor_error *error, parlor_shortfall shortfall);

/* Adds a sentence to a problem's detail. */
void dice_advise(problem *problem, const char *advice);
