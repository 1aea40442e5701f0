#include "dice/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "common/array.h"
#include "dice/limits.h"

/* The most that an outcome takes in a reply, but for the digits of its weight. */
enum { OUTCOME_BYTES = 156 };

#define LEAVE_OUT_OUTCOMES "Set `outcomes` to false for the summary alone."
#define LEAVE_OUT_WEIGHTS "Ask for JSON without `weights`, or for CSV."

size_t dice_printed_size(const json_t *value) {
    buffer text = {0};
    json_print_to(&text, value);
    size_t size = text.length;
    buffer_free(&text);
    return size;
}

bool dice_reply_fits(size_t bytes, const char *advice, problem *problem) {
    return bytes <= (size_t)reply_bytes.value ||
           refuse(problem, 422, "too_costly",
                  "The reply would be over the limit of %" PRId64 " bytes. %s", reply_bytes.value,
                  advice);
}

json_t *dice_quantiles_of(const json_t *request) {
    const json_t *given = json_object_get(request, "quantiles");
    return json_is_array(given) ? json_deep_copy(given)
                                : json_pack("[fffff]", 0.05, 0.25, 0.5, 0.75, 0.95);
}

/* Returns the estimate's quantiles, each with its `p` and waiting for its `value`. */
static json_t *add_summary(json_t *estimate, parlor_summary summary, const json_t *options) {
    json_t *quantiles = dice_quantiles_of(options);
    size_t index;
    json_t *p;
    json_array_foreach(quantiles, index, p) {
        json_array_set_new(quantiles, index, json_pack("{sf}", "p", json_number_value(p)));
    }
    json_object_update_new(estimate, json_pack("{si si sf sf so}", "min", summary.min, "max",
                                               summary.max, "mean", summary.mean, "stddev",
                                               summary.stddev, "quantiles", quantiles));
    return quantiles;
}

/* Adds an outcome to the list, and returns it for its count or weight. */
static json_t *add_outcome(json_t *outcomes, parlor_outcome outcome) {
    json_t *row =
        json_pack("{si sf sf sf}", "value", outcome.value, "probability", outcome.probability,
                  "at_most", outcome.at_most, "at_least", outcome.at_least);
    json_array_append_new(outcomes, row);
    return row;
}

/* Adds an empty list of outcomes if one is wanted and `count` of them fit; `*bytes` is then the
 * most that the reply will take. NULL otherwise, which is a refusal if the problem is filled in. */
static json_t *start_outcomes(json_t *estimate, size_t count, const json_t *options, size_t *bytes,
                              problem *problem) {
    bool wanted = json_boolean_or(options, "outcomes", true);
    *bytes = dice_printed_size(estimate) + (wanted ? count * OUTCOME_BYTES : 0);
    if (!dice_reply_fits(*bytes, wanted ? LEAVE_OUT_OUTCOMES : "Ask for less.", problem) ||
        !wanted) {
        return NULL;
    }
    json_t *outcomes = json_array();
    json_object_set_new(estimate, "outcomes", outcomes);
    return outcomes;
}

bool dice_report_sample(json_t *estimate, const parlor_sample *sample, const json_t *options,
                        problem *problem) {
    double confidence = json_number_or(options, "confidence", DEFAULT_CONFIDENCE);
    double bound = parlor_sample_error_bound(parlor_sample_size(sample), confidence);
    json_object_update_new(estimate, json_pack("{ss sI sf so}", "method", "sampled", "samples",
                                               (json_int_t)parlor_sample_size(sample), "confidence",
                                               confidence, "error_bound",
                                               isfinite(bound) ? json_real(bound) : json_null()));
    parlor_summary summary = parlor_sample_summary(sample);
    json_t *quantiles = add_summary(estimate, summary, options);
    size_t index;
    json_t *quantile;
    json_array_foreach(quantiles, index, quantile) {
        int32_t value = parlor_sample_quantile(sample, json_number_or(quantile, "p", 0));
        json_object_set_new(quantile, "value", json_integer(value));
    }
    size_t bytes;
    json_t *outcomes = start_outcomes(estimate, summary.outcome_count, options, &bytes, problem);
    for (size_t i = 0; outcomes && i < summary.outcome_count; i++) {
        json_object_set_new(add_outcome(outcomes, parlor_sample_outcome(sample, i)), "count",
                            json_integer((json_int_t)parlor_sample_count(sample, i)));
    }
    return !problem->status;
}

/* Takes the text. */
static json_t *weight_to_json(char *digits) {
    json_t *weight = json_string_nocheck(must_have(digits));
    free(digits);
    return weight;
}

/* The weights in order, or NULL as soon as they are known to take the reply past its limit. */
static json_t *print_weights(const parlor_distribution *distribution, size_t count, size_t bytes,
                             problem *problem) {
    json_t *weights = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *weight = weight_to_json(parlor_distribution_weight(distribution, i));
        bytes += json_string_length(weight);
        json_array_append_new(weights, weight);
        if (!dice_reply_fits(bytes, LEAVE_OUT_WEIGHTS, problem)) {
            json_decref(weights);
            return NULL;
        }
    }
    return weights;
}

bool dice_report_distribution(json_t *estimate, const parlor_distribution *distribution,
                              const json_t *options, problem *problem) {
    json_object_set_new(estimate, "method", json_string("exact"));
    parlor_summary summary = parlor_distribution_summary(distribution);
    json_t *quantiles = add_summary(estimate, summary, options);
    size_t index;
    json_t *quantile;
    json_array_foreach(quantiles, index, quantile) {
        int32_t value =
            parlor_distribution_quantile(distribution, json_number_or(quantile, "p", 0));
        json_object_set_new(quantile, "value", json_integer(value));
    }
    bool weighted = json_boolean_or(options, "weights", false);
    if (weighted) {
        json_object_set_new(estimate, "total_weight",
                            weight_to_json(parlor_distribution_total_weight(distribution)));
    }
    size_t bytes;
    json_t *outcomes = start_outcomes(estimate, summary.outcome_count, options, &bytes, problem);
    json_t *weights = outcomes && weighted
                          ? print_weights(distribution, summary.outcome_count, bytes, problem)
                          : NULL;
    for (size_t i = 0; outcomes && !problem->status && i < summary.outcome_count; i++) {
        json_t *row = add_outcome(outcomes, parlor_distribution_outcome(distribution, i));
        if (weights) {
            json_object_set(row, "weight", json_array_get(weights, i));
        }
    }
    json_decref(weights);
    return !problem->status;
}

static parlor_sample *read_sample(int64_t samples, const json_t *counts, problem *problem) {
    parlor_tally *tallies = allocate((json_array_size(counts) + 1) * sizeof *tallies);
    size_t count;
    json_t *entry;
    json_array_foreach(counts, count, entry) {
        tallies[count] = (parlor_tally){(int32_t)json_integer_or(entry, "value", 0),
                                        (uint64_t)json_integer_or(entry, "count", 0)};
    }
    parlor_sample *sample = NULL;
    parlor_error error;
    if (parlor_sample_from_tallies(tallies, count, (uint64_t)samples, &sample, &error) !=
        PARLOR_OK) {
        problem_from_engine(problem, &error, "/counts");
    } else if (parlor_sample_summary(sample).outcome_count > (size_t)most_outcomes.value) {
        problem_set(problem, 422, "too_many_outcomes",
                    "The sample has more than %" PRId64 " distinct outcomes. Group its values.",
                    most_outcomes.value);
        parlor_sample_free(sample);
        sample = NULL;
    }
    free(tallies);
    return sample;
}

json_t *dice_summarize(int64_t samples, const json_t *counts, const json_t *options,
                       problem *problem) {
    parlor_sample *sample = read_sample(samples, counts, problem);
    json_t *estimate = json_pack("{sn sn sn sn s[] sn sn}", "method", "expression", "args",
                                 "variables", "warnings", "seed", "dice_rolled");
    if (!sample || !dice_report_sample(estimate, sample, options, problem)) {
        json_decref(estimate);
        estimate = NULL;
    }
    parlor_sample_free(sample);
    return estimate;
}

static void print_csv(buffer *out, const json_t *estimate) {
    static const char *const columns[] = {"value", "probability", "at_most", "at_least"};
    const json_t *bound = json_object_get(estimate, "error_bound");
    buffer_add(out, "value,probability,at_most,at_least,method,error_bound\n");
    size_t index;
    json_t *outcome;
    json_array_foreach(json_object_get(estimate, "outcomes"), index, outcome) {
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            json_print_to(out, json_object_get(outcome, columns[i]));
            buffer_add_char(out, ',');
        }
        buffer_printf(out, "%s,", json_text_or(estimate, "method", ""));
        if (json_is_number(bound)) {
            json_print_to(out, bound);
        }
        buffer_add_char(out, '\n');
    }
}

static void print_text(buffer *out, const json_t *estimate) {
    bool sampled = json_text_is(estimate, "method", "sampled");
    if (sampled) {
        buffer_printf(out, "sampled (n = %" PRId64 "):\n", json_integer_or(estimate, "samples", 0));
    }
    size_t index;
    json_t *outcome;
    json_array_foreach(json_object_get(estimate, "outcomes"), index, outcome) {
        buffer_printf(out, "%" PRId64 ": ", json_integer_or(outcome, "value", 0));
        if (sampled) {
            json_print_to(out, json_object_get(outcome, "count"));
        } else {
            buffer_add(out, json_text_or(outcome, "weight", ""));
        }
        buffer_add_char(out, '\n');
    }
}

bool dice_reply_estimate(api_call *call, api_format format, json_t *estimate) {
    if (!estimate) {
        return false;
    }
    http_add_header(call->exchange, "Vary", "Accept");
    if (format == API_JSON) {
        return api_reply(call, estimate);
    }
    buffer text = {0};
    (format == API_CSV ? print_csv : print_text)(&text, estimate);
    json_decref(estimate);
    return api_reply_text(call, format, &text);
}
