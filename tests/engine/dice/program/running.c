#include "running.h"

#include <check.h>
#include <math.h>

parlor_status try_program(const char *text, parlor_running running, parlor_results **results,
                          parlor_program_cost *cost, parlor_error *error) {
    parlor_program *program = NULL;
    parlor_results *made = NULL;
    parlor_status status = parlor_program_parse(text, &program, error);
    if (status == PARLOR_OK) {
        status = parlor_program_run(program, &running, &made, cost, error);
    }
    parlor_program_free(program);
    if (results) {
        *results = made;
    } else {
        parlor_results_free(made);
    }
    return status;
}

parlor_results *results_of(const char *text) {
    parlor_results *results = NULL;
    parlor_error error;
    parlor_status status = try_program(text, CALL_LIMITS, &results, NULL, &error);
    ck_assert_msg(status == PARLOR_OK, "%.300s: %s", text, error.message);
    return results;
}

uint64_t steps_of(const char *text) {
    parlor_program_cost cost = {0};
    ck_assert_int_eq(try_program(text, CALL_LIMITS, NULL, &cost, NULL), PARLOR_OK);
    return cost.steps;
}

void assert_close(double found, double expected, const char *what) {
    if (!(fabs(found - expected) <= 1e-10 * fabs(expected) + 1e-260)) {
        ck_abort_msg("%.600s: %.17g, and not %.17g", what, found, expected);
    }
}

void assert_same_outputs(const char *text, const char *other) {
    parlor_results *found = results_of(text);
    parlor_results *expected = results_of(other);
    size_t count = 0;
    for (const parlor_output *b; (b = parlor_results_output(expected, count)); count++) {
        const parlor_output *a = parlor_results_output(found, count);
        ck_assert_msg(a && a->row_count == b->row_count, "%s differs from %s", text, other);
        for (size_t i = 0; i < a->row_count; i++) {
            if (a->rows[i].value != b->rows[i].value) {
                ck_abort_msg("%s has other values than %s", text, other);
            }
            assert_close(a->rows[i].probability, b->rows[i].probability, text);
        }
    }
    ck_assert_msg(count > 0 && !parlor_results_output(found, count), "%s: outputs", text);
    parlor_results_free(found);
    parlor_results_free(expected);
}
