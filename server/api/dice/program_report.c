#include "dice/program_report.h"

#include <stdlib.h>

#include "base/csv.h"
#include "base/memory.h"
#include "dice/figure.h"
#include "dice/refusals.h"
#include "dice/report.h"

/* `before` has what goes before each of its four figures. */
__attribute__((always_inline)) static inline void
print_row(buffer *out, const parlor_output_row *row, const char *const before[4]) {
    buffer_add(out, before[0]);
    buffer_add_integer(out, row->value);
    buffer_add(out, before[1]);
    dice_print_figure(out, row->probability);
    buffer_add(out, before[2]);
    dice_print_figure(out, row->at_most);
    buffer_add(out, before[3]);
    dice_print_figure(out, row->at_least);
}

static bool has_room(const buffer *out) {
    return out->length <= (size_t)reply_bytes.value;
}

static void print_outcomes(buffer *out, const parlor_output *output) {
    static const char *const names[] = {
        "{\"value\":", ",\"probability\":", ",\"at_most\":", ",\"at_least\":"};
    buffer_add(out, ",\"outcomes\":[");
    for (size_t i = 0; i < output->row_count && has_room(out); i++) {
        print_row(out, &output->rows[i], names);
        buffer_add_bytes(out, "},", i + 1 < output->row_count ? 2 : 1);
    }
    buffer_add_char(out, ']');
}

/* `labels` has each quantile's text up to its value, with a zero byte after it. */
static void print_summary(buffer *out, const parlor_output *output, const json_t *quantiles,
                          const char *labels) {
    json_t *name = json_string(output->name);
    buffer_add(out, "{\"name\":");
    json_print_to(out, name);
    json_decref(name);
    if (output->row_count == 0) {
        buffer_add(out,
                   ",\"min\":null,\"max\":null,\"mean\":null,\"stddev\":null,\"quantiles\":null");
        return;
    }
    buffer_add(out, ",\"min\":");
    buffer_add_integer(out, output->rows[0].value);
    buffer_add(out, ",\"max\":");
    buffer_add_integer(out, output->rows[output->row_count - 1].value);
    buffer_add(out, ",\"mean\":");
    dice_print_figure(out, output->mean);
    buffer_add(out, ",\"stddev\":");
    dice_print_figure(out, output->stddev);
    buffer_add(out, ",\"quantiles\":[");
    size_t index;
    json_t *p;
    json_array_foreach(quantiles, index, p) {
        buffer_add(out, labels);
        labels += strlen(labels) + 1;
        buffer_add_integer(out, parlor_output_quantile(output, json_number_value(p)));
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

static void print_outputs(buffer *out, const parlor_results *results, const json_t *request) {
    json_t *quantiles = dice_quantiles_of(request);
    buffer labels = {0};
    size_t index;
    json_t *p;
    json_array_foreach(quantiles, index, p) {
        buffer_add(&labels, index > 0 ? ",{\"p\":" : "{\"p\":");
        json_print_real(&labels, json_number_value(p));
        buffer_add_bytes(&labels, ",\"value\":", sizeof ",\"value\":");
    }
    buffer_add_char(&labels, '\0');
    char *label_text = must_have(buffer_take(&labels));
    buffer_add_char(out, '[');
    const parlor_output *output;
    for (size_t i = 0; has_room(out) && (output = parlor_results_output(results, i)); i++) {
        buffer_add(out, i > 0 ? "," : "");
        print_summary(out, output, quantiles, label_text);
        if (json_boolean_or(request, "outcomes", true)) {
            print_outcomes(out, output);
        }
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
    free(label_text);
    json_decref(quantiles);
}

static json_t *warnings_to_json(const parlor_results *results, const char *text) {
    json_t *warnings = json_array();
    const parlor_warning *warning;
    while ((warning = parlor_results_warning(results, json_array_size(warnings)))) {
        json_t *entry = dice_warning_to_json(warning);
        json_object_set_new(entry, "line",
                            json_integer((json_int_t)parlor_text_line(text, warning->span)));
        json_array_append_new(warnings, entry);
    }
    return warnings;
}

json_t *dice_program_report(const parlor_results *results, const json_t *request,
                            problem *problem) {
    json_t *reply =
        json_pack("{so s[]}", "warnings",
                  warnings_to_json(results, json_text_or(request, "program", "")), "outputs");
    buffer outputs = {0};
    print_outputs(&outputs, results, request);
    bool fits = dice_reply_fits(dice_printed_size(reply) + outputs.length,
                                json_boolean_or(request, "outcomes", true)
                                    ? "Set `outcomes` to false for the summaries alone."
                                    : "Ask for fewer outputs or `quantiles`.",
                                problem);
    char *text = must_have(buffer_take(&outputs));
    if (fits) {
        json_object_set_new(reply, "outputs", json_verbatim(text));
    } else {
        json_decref(reply);
    }
    free(text);
    return fits ? reply : NULL;
}

bool dice_program_print_csv(buffer *out, const parlor_results *results, problem *problem) {
    csv_add_row(out, json_pack("[sssss]", "output", "value", "probability", "at_most", "at_least"));

    const parlor_output *output;
    for (size_t i = 0; has_room(out) && (output = parlor_results_output(results, i)); i++) {
        buffer name = {0};
        csv_add_row(&name, json_pack("[s]", output->name));
        for (size_t j = 0; has_room(out) && j < output->row_count; j++) {
            buffer_add_bytes(out, must_have(name.text), name.length - strlen("\r\n"));
            print_row(out, &output->rows[j], (const char *const[]){",", ",", ",", ","});
            buffer_add(out, "\r\n");
        }
        buffer_free(&name);
    }
    return dice_reply_fits(out->length, "Ask for JSON with `outcomes` set to false.", problem);
}
