/* Estimates and sweeps as CSV and as text. The CSV has no byte-order mark: the formulas of
 * spreadsheets fetch it, and would show one. */
#include "dice/routes.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/csv.h"
#include "common/heap.h"

/* About the bytes of memory that an outcome holds as JSON. */
enum { OUTCOME_FOOTPRINT = 800 };

void dice_print_csv(buffer *out, const json_t *estimate) {
    csv_add_row(out, json_pack("[ssssss]", "value", "probability", "at_most", "at_least", "method",
                               "error_bound"));
    size_t index;
    json_t *outcome;
    json_array_foreach(json_object_get(estimate, "outcomes"), index, outcome) {
        csv_add_row(out, json_pack("[OOOOOO?]", json_object_get(outcome, "value"),
                                   json_object_get(outcome, "probability"),
                                   json_object_get(outcome, "at_most"),
                                   json_object_get(outcome, "at_least"),
                                   json_object_get(estimate, "method"),
                                   json_object_get(estimate, "error_bound")));
    }
}

static void print_text(buffer *out, const json_t *estimate) {
    const char *figure = "weight";
    if (json_text_is(estimate, "method", "sampled")) {
        figure = "count";
        buffer_printf(out, "sampled (n = %" PRId64 "):\n", json_integer_or(estimate, "samples", 0));
    } else if (json_text_is(estimate, "method", "truncated")) {
        figure = "probability";
        buffer_printf(out, "truncated (error at most %.3g):\n",
                      json_number_or(estimate, "error_bound", 0));
    }
    size_t index;
    json_t *outcome;
    json_array_foreach(json_object_get(estimate, "outcomes"), index, outcome) {
        buffer_printf(out, "%" PRId64 ": ", json_integer_or(outcome, "value", 0));
        if (json_is_number(json_object_get(outcome, figure))) {
            json_print_to(out, json_object_get(outcome, figure));
        } else {
            buffer_add(out, json_text_or(outcome, figure, ""));
        }
        buffer_add_char(out, '\n');
    }
}

static api_answer answer_as(api_format format, json_t *estimate) {
    if (format == API_JSON) {
        return api_json(estimate);
    }
    buffer text = {0};
    (format == API_CSV ? dice_print_csv : print_text)(&text, estimate);
    json_decref(estimate);
    return api_text(format, &text);
}

api_answer dice_estimate_answer(api_format format, json_t *estimate) {
    if (!estimate) {
        return API_REFUSED;
    }
    size_t outcomes = json_array_size(json_object_get(estimate, "outcomes"));
    api_answer answer = answer_as(format, estimate);
    if (heap_is_much((double)outcomes * OUTCOME_FOOTPRINT)) {
        heap_trim();
    }
    return answer;
}

static json_t *cells_of(const json_t *row, bool is_heading) {
    static const char *const before[] = {"method", "mean", "stddev", "min", "max", NULL};
    static const char *const after[] = {"error_bound", "condition_probability", NULL};
    json_t *cells = json_array();
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(row, "variables"), name, value) {
        json_array_append_new(cells, is_heading ? json_string(name) : json_incref(value));
    }
    csv_add_fields(cells, is_heading ? NULL : row, before);
    size_t index;
    json_t *quantile;
    json_array_foreach(json_object_get(row, "quantiles"), index, quantile) {
        char *p = json_print(json_object_get(quantile, "p"));
        json_array_append_new(cells, is_heading ? json_sprintf("q%s", p)
                                                : json_incref(json_object_get(quantile, "value")));
        free(p);
    }
    csv_add_fields(cells, is_heading ? NULL : row, after);
    return cells;
}

api_answer dice_sweep_answer(api_format format, json_t *sweep) {
    if (!sweep || format == API_JSON) {
        return api_json(sweep);
    }
    const json_t *rows = json_object_get(sweep, "rows");
    buffer text = {0};
    csv_add_row(&text, cells_of(json_array_get(rows, 0), true));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        csv_add_row(&text, cells_of(json_array_get(rows, i), false));
    }
    json_decref(sweep);
    return api_text(API_CSV, &text);
}
