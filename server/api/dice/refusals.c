#include "dice/refusals.h"

#include <inttypes.h>
#include <parlor/dice_program.h>
#include <stdio.h>

void dice_advise(problem *problem, const char *advice) {
    size_t used = strlen(problem->detail);
    snprintf(problem->detail + used, sizeof problem->detail - used, " %s", advice);
}

void dice_point_to_jobs(problem *problem, const dice_allowance *allowance) {
    if (allowance != &job_allowance) {
        dice_advise(problem, "A job has higher limits: POST the request to " DICE_JOBS_PATH ".");
    }
}

void dice_point_to_programs(problem *problem, const char *text) {
    if (parlor_text_is_program(text)) {
        snprintf(problem->detail, sizeof problem->detail,
                 "This is a program in AnyDice's language, and not an expression. POST it as "
                 "`program` to " DICE_PROGRAMS_PATH ".");
    }
}

void dice_refuse_overrun(problem *problem, const dice_allowance *allowance, const char *advice) {
    problem_set(problem, 422, "too_costly",
                "This was stopped at the limit of %" PRId64 " s for a %s. %s",
                allowance->seconds.value, allowance->name, advice);
}

bool dice_refuse_rolling(problem *problem, const parlor_error *error, parlor_shortfall shortfall) {
    problem_from_engine(problem, error, error->has_span ? "/expression" : NULL);
    if (error->status == PARLOR_DICE_BUDGET_EXHAUSTED) {
        problem_add(problem, "requested", json_integer((json_int_t)shortfall.requested));
        problem_add(problem, "remaining", json_integer((json_int_t)shortfall.remaining));
        problem_add(problem, "consumed", json_integer((json_int_t)shortfall.consumed));
    }
    return false;
}

bool dice_reply_fits(size_t bytes, const char *advice, problem *problem) {
    return bytes <= (size_t)reply_bytes.value ||
           refuse(problem, 422, "too_costly",
                  "The reply would be over the limit of %" PRId64 " bytes. %s", reply_bytes.value,
                  advice);
}

size_t dice_printed_size(const json_t *value) {
    buffer text = {0};
    json_print_to(&text, value);
    size_t size = text.length;
    buffer_free(&text);
    return size;
}

json_t *dice_warning_to_json(const parlor_warning *warning) {
    return json_pack("{ss ss so}", "code", warning->code, "detail", warning->message, "span",
                     span_to_json(warning->span));
}
