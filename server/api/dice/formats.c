#include "dice/routes.h"

#include <inttypes.h>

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
