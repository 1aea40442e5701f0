#include "dice/routes.h"

#include <stdlib.h>
#include <string.h>

#include "common/utf8.h"
#include "core/query.h"
#include "dice/refusals.h"

/* From the worst reading to the best. */
typedef enum fit { DOES_NOT_PARSE, NEEDS_PLUS_AS_SIGN, PARSES } fit;

static fit fit_of(const char *text, parlor_error *error) {
    parlor_expression_limits limits = dice_expression_limits();
    parlor_expression *expression = NULL;
    if (parlor_expression_parse(text, &limits, &expression, error) != PARLOR_OK) {
        return DOES_NOT_PARSE;
    }
    fit found = parlor_expression_has_plus_sign(expression) ? NEEDS_PLUS_AS_SIGN : PARSES;
    parlor_expression_free(expression);
    return found;
}

#define HOW_TO_ESCAPE "In a URL, write %2B for a plus sign and %20 for a space."

/* The two readings differ only where one has a space and the other a plus sign. */
static bool choose_reading(api_call *call, const char *spaces, const char *pluses) {
    parlor_error space_error;
    parlor_error plus_error;
    fit as_spaces = fit_of(spaces, &space_error);
    fit as_pluses = fit_of(pluses, &plus_error);
    problem *problem = &call->problem;
    if (as_spaces == as_pluses && as_spaces != DOES_NOT_PARSE) {
        size_t first = 0;
        while (spaces[first] == pluses[first]) {
            first++;
        }
        first = utf8_count(spaces, first);
        problem_set(problem, 422, "bad_expression",
                    "This `+` could be a plus sign or a space, and both make sense. %s",
                    HOW_TO_ESCAPE);
        problem_point(problem, "/expression");
        problem_add(problem, "span", span_to_json((parlor_span){first, first + 1}));
        return false;
    }
    if (as_spaces == as_pluses) {
        /* The reading that got further is the likelier one. */
        parlor_error *error =
            space_error.span.start > plus_error.span.start ? &space_error : &plus_error;
        problem_from_engine(problem, error, "/expression");
        dice_advise(problem, HOW_TO_ESCAPE);
        dice_point_to_programs(problem, spaces);
        return false;
    }
    if (as_pluses > as_spaces) {
        json_object_set_new(call->query, "expression", json_string(pluses));
    }
    return true;
}

bool dice_settle_plus_signs(api_call *call) {
    const char *spaces = json_text_or(call->query, "expression", "");
    char *pluses = query_keeping_plus_signs(call->query_text, "expression");
    bool settled = !pluses || strcmp(spaces, pluses) == 0 || choose_reading(call, spaces, pluses);
    free(pluses);
    return settled;
}
