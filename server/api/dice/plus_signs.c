#include "dice/plus_signs.h"

#include <stdlib.h>
#include <string.h>

#include "common/utf8.h"
#include "core/query.h"
#include "dice/function.h"
#include "dice/limits.h"

static bool parses(const char *text, parlor_error *error) {
    parlor_expression_limits limits = dice_expression_limits();
    parlor_expression *expression = NULL;
    parlor_status status = parlor_expression_parse(text, &limits, &expression, error);
    parlor_expression_free(expression);
    return status == PARLOR_OK;
}

#define HOW_TO_ESCAPE "In a URL, write %2B for a plus sign and %20 for a space."

/* The two readings differ only where one has a space and the other a plus sign. */
static bool choose_reading(api_call *call, const char *spaces, const char *pluses) {
    parlor_error space_error;
    parlor_error plus_error;
    bool spaces_parse = parses(spaces, &space_error);
    bool pluses_parse = parses(pluses, &plus_error);
    problem *problem = &call->problem;
    if (spaces_parse && pluses_parse) {
        size_t first = 0;
        while (spaces[first] == pluses[first]) {
            first++;
        }
        first = utf8_count(spaces, first);
        problem_set(problem, 422, "bad_expression",
                    "This `+` could be a plus sign or a space, and both make sense. %s",
                    HOW_TO_ESCAPE);
        problem_point(problem, "/expression");
        problem_add(problem, "span", dice_span_to_json((parlor_span){first, first + 1}));
        return false;
    }
    if (!spaces_parse && !pluses_parse) {
        /* The reading that got further is the likelier one. */
        parlor_error *error =
            space_error.span.start > plus_error.span.start ? &space_error : &plus_error;
        problem_from_engine(problem, error, "/expression");
        dice_advise(problem, HOW_TO_ESCAPE);
        return false;
    }
    if (pluses_parse) {
        json_object_set_new(call->query, "expression", json_string(pluses));
    }
    return true;
}

bool dice_settle_plus_signs(api_call *call) {
    const char *spaces = json_text_or(call->query, "expression", "");
    char *pluses = query_keeping_plus_signs(call->exchange->request.query, "expression");
    bool settled = !pluses || strcmp(spaces, pluses) == 0 || choose_reading(call, spaces, pluses);
    free(pluses);
    return settled;
}
