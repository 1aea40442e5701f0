#include "dice/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "dice/refusals.h"

/* The most that an outcome takes in a reply, but for the digits of its weight. */
enum { OUTCOME_BYTES = 156 };

#define LEAVE_OUT_OUTCOMES "Set `outcomes` to false for the summary alone."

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

static bool wants_weights(const parlor_distribution *distribution, const json_t *options) {
    return json_boolean_or(options, "weights", false) &&
           !parlor_distribution_solution(distribution).is_truncated;
}

static void add_exact_summary(json_t *estimate, const parlor_distribution *distribution,
                              const json_t *options) {
    parlor_solved solution = parlor_distribution_solution(distribution);
    json_object_set_new(estimate, "method",
                        json_string(solution.is_truncated ? "truncated" : "exact"));
    if (solution.is_truncated) {
        json_object_set_new(estimate, "error_bound", json_real(solution.error_bound));
    }
    json_t *quantiles = add_summary(estimate, parlor_distribution_summary(distribution), options);
    size_t index;
    json_t *quantile;
    json_array_foreach(quantiles, index, quantile) {
        int32_t value =
            parlor_distribution_quantile(distribution, json_number_or(quantile, "p", 0));
        json_object_set_new(quantile, "value", json_integer(value));
    }
    if (wants_weights(distribution, options)) {
        json_object_set_new(estimate, "total_weight",
                            weight_to_json(parlor_distribution_total_weight(distribution)));
    }
}

bool dice_report_distribution(json_t *estimate, parlor_distribution *distribution,
                              const json_t *options, problem *problem) {
    add_exact_summary(estimate, distribution, options);
    size_t count = parlor_distribution_summary(distribution).outcome_count;
    size_t bytes;
    json_t *outcomes = start_outcomes(estimate, count, options, &bytes, problem);
    json_t *weights = outcomes && wants_weights(distribution, options)
                          ? print_weights(distribution, count, bytes, problem)
                          : NULL;
    size_t listed = outcomes && !problem->status ? count : 0;
    parlor_outcome *rows = allocate((listed + 1) * sizeof *rows);
    for (size_t i = 0; i < listed; i++) {
        rows[i] = parlor_distribution_outcome(distribution, i);
    }
    parlor_distribution_free(distribution);
    for (size_t i = 0; i < listed; i++) {
        json_t *row = add_outcome(outcomes, rows[i]);
        if (weights) {
            json_object_set(row, "weight", json_array_get(weights, i));
        }
    }
    free(rows);
    json_decref(weights);
    return !problem->status;
}
