#include "dice/program_report.h"

#include <math.h>
#include <stdlib.h>

#include "base/csv.h"
#include "base/memory.h"
#include "core/call.h"
#include "dice/report.h"

/* The digits past these are mostly rounding, which would make a quarter 0.24999999999999997. */
enum { DIGITS = 14 };
static const int64_t past_digits = INT64_C(100000000000000);

/* The most that each takes in a reply. */
enum { SUMMARY_BYTES = 180, QUANTILE_BYTES = 64 };

/* As "%.14g" prints a chance, in a tenth of the time. */
static void print_chance(buffer *out, double chance) {
    if (chance <= 0 || chance >= 1 - 0.5 / (double)past_digits) {
        buffer_add_char(out, chance <= 0 ? '0' : '1');
        return;
    }
    int zeros = 0; /* after the point */
    for (; chance < 1e-22; zeros += 22) {
        chance *= 1e22;
    }
    double scale = 1;
    for (; chance * scale < 0.1 - 0.05 / (double)past_digits; zeros++) {
        scale *= 10;
    }
    int64_t figure = (int64_t)(chance * scale * (double)past_digits + 0.5);
    figure = figure < past_digits ? figure : past_digits - 1;
    char digits[DIGITS];
    size_t length = 0;
    for (size_t i = DIGITS; i-- > 0; figure /= 10) {
        digits[i] = (char)('0' + figure % 10);
        length = length == 0 && digits[i] != '0' ? i + 1 : length;
    }
    if (zeros < 4) {
        buffer_add_bytes(out, "0.000", 2 + (size_t)zeros);
        buffer_add_bytes(out, digits, length);
    } else {
        buffer_add_bytes(out, (char[]){digits[0], '.'}, length > 1 ? 2 : 1);
        buffer_add_bytes(out, digits + 1, length - 1);
        buffer_add(out, "e-");
        buffer_add_integer(out, zeros + 1);
    }
}

/* `before` has what goes before each of its four figures. */
static inline void print_row(buffer *out, const parlor_output_row *row,
                             const char *const before[4]) {
    buffer_add(out, before[0]);
    buffer_add_integer(out, row->value);
    buffer_add(out, before[1]);
    print_chance(out, row->probability);
    buffer_add(out, before[2]);
    print_chance(out, row->at_most);
    buffer_add(out, before[3]);
    print_chance(out, row->at_least);
}

static json_t *outcomes_to_json(const parlor_output *output, size_t *bytes) {
    static const char *const names[] = {
        "{\"value\":", ",\"probability\":", ",\"at_most\":", ",\"at_least\":"};
    buffer text = {0};
    buffer_add_char(&text, '[');
    for (size_t i = 0; i < output->row_count && *bytes + text.length <= (size_t)reply_bytes.value;
         i++) {
        print_row(&text, &output->rows[i], names);
        buffer_add(&text, i + 1 < output->row_count ? "}," : "}");
    }
    buffer_add_char(&text, ']');
    *bytes += text.length;
    char *printed = must_have(buffer_take(&text));
    json_t *outcomes = json_verbatim(printed);
    free(printed);
    return outcomes;
}

/* It keeps every digit before the point. */
static json_t *rounded_real(double real) {
    char text[32];
    snprintf(text, sizeof text, "%.*g", DIGITS, real);
    return json_real(fabs(real) < (double)past_digits / 10 ? strtod(text, NULL) : real);
}

static json_t *summary_to_json(const parlor_output *output, const json_t *wanted) {
    if (output->row_count == 0) {
        return json_pack("{ss sn sn sn sn sn}", "name", output->name, "min", "max", "mean",
                         "stddev", "quantiles");
    }
    json_t *quantiles = json_array();
    size_t index;
    json_t *each;
    json_array_foreach(wanted, index, each) {
        double p = json_number_value(each);
        json_array_append_new(quantiles, json_pack("{sf sI}", "p", p, "value",
                                                   (json_int_t)parlor_output_quantile(output, p)));
    }
    return json_pack(
        "{ss sI sI so so so}", "name", output->name, "min", (json_int_t)output->rows[0].value,
        "max", (json_int_t)output->rows[output->row_count - 1].value, "mean",
        rounded_real(output->mean), "stddev", rounded_real(output->stddev), "quantiles", quantiles);
}

static json_t *warnings_to_json(const parlor_results *results, const char *text) {
    json_t *warnings = json_array();
    const parlor_warning *warning;
    while ((warning = parlor_results_warning(results, json_array_size(warnings)))) {
        json_array_append_new(warnings, json_pack("{ss ss sI so}", "code", warning->code, "detail",
                                                  warning->message, "line",
                                                  (json_int_t)parlor_text_line(text, warning->span),
                                                  "span", span_to_json(warning->span)));
    }
    return warnings;
}

/* The most that a text takes as JSON. */
static size_t escaped_size(const char *text) {
    size_t bytes = 0;
    for (; *text; text++) {
        bytes += (unsigned char)*text < ' ' ? 6 : *text == '\\' || *text == '"' ? 2 : 1;
    }
    return bytes;
}

json_t *dice_program_report(const parlor_results *results, const json_t *request,
                            problem *problem) {
    bool wants_outcomes = json_boolean_or(request, "outcomes", true);
    const char *advice = wants_outcomes ? "Set `outcomes` to false for the summaries alone."
                                        : "Ask for fewer outputs or `quantiles`.";
    json_t *quantiles = dice_quantiles_of(request);
    json_t *outputs = json_array();
    json_t *reply = json_pack("{so so}", "warnings",
                              warnings_to_json(results, json_text_or(request, "program", "")),
                              "outputs", outputs);
    size_t bytes = dice_printed_size(reply);
    const parlor_output *output;
    for (size_t i = 0;
         bytes <= (size_t)reply_bytes.value && (output = parlor_results_output(results, i)); i++) {
        bytes += SUMMARY_BYTES + QUANTILE_BYTES * json_array_size(quantiles) +
                 escaped_size(output->name);
        json_t *next = summary_to_json(output, quantiles);
        if (wants_outcomes) {
            json_object_set_new(next, "outcomes", outcomes_to_json(output, &bytes));
        }
        json_array_append_new(outputs, next);
    }
    json_decref(quantiles);
    if (!dice_reply_fits(bytes, advice, problem)) {
        json_decref(reply);
        return NULL;
    }
    return reply;
}

bool dice_program_print_csv(buffer *out, const parlor_results *results, problem *problem) {
    csv_add_row(out, json_pack("[sssss]", "output", "value", "probability", "at_most", "at_least"));
    size_t most = (size_t)reply_bytes.value;
    const parlor_output *output;
    for (size_t i = 0; out->length <= most && (output = parlor_results_output(results, i)); i++) {
        buffer name = {0};
        csv_add_row(&name, json_pack("[s]", output->name));
        for (size_t j = 0; out->length <= most && j < output->row_count; j++) {
            buffer_add_bytes(out, must_have(name.text), name.length - strlen("\r\n"));
            print_row(out, &output->rows[j], (const char *const[]){",", ",", ",", ","});
            buffer_add(out, "\r\n");
        }
        buffer_free(&name);
    }
    return dice_reply_fits(out->length, "Ask for JSON with `outcomes` set to false.", problem);
}
