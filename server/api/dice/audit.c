#include "dice/audit.h"

#include <math.h>

#include "common/array.h"
#include "core/seed.h"
#include "dice/estimate.h"
#include "dice/options.h"
#include "dice/routes.h"
#include "session/kind.h"

bool dice_audit_options(const json_t *header, problem *problem) {
    const json_t *options = json_object_get(header, "options");
    json_t *settled = dice_options_settle(options, &job_allowance, problem);
    bool sound = settled && (json_same(settled, options) ||
                             refuse_record(problem, "Its `options` are not those of any job."));
    json_decref(settled);
    return sound && (json_is_null(json_object_get(header, "opening")) ||
                     refuse_record(problem, "A job's `opening` is null."));
}

bool dice_nearly_same(const json_t *a, const json_t *b) {
    const char *name;
    size_t index;
    json_t *member;
    bool same =
        json_object_size(a) == json_object_size(b) && json_array_size(a) == json_array_size(b);
    if (json_is_object(a) && json_is_object(b)) {
        json_object_foreach((json_t *)a, name, member) {
            same = same && dice_nearly_same(member, json_object_get(b, name));
        }
        return same;
    }
    if (json_is_array(a) && json_is_array(b)) {
        json_array_foreach(a, index, member) {
            same = same && dice_nearly_same(member, json_array_get(b, index));
        }
        return same;
    }
    if (json_is_real(a) && json_is_number(b)) {
        return fabs(json_real_value(a) - json_number_value(b)) <= 1e-12 * fabs(json_real_value(a));
    }
    return a == b || json_same(a, b);
}

/* All that can be known of a sample without its counts. */
static json_t *expected_of_sample(const json_t *options, const parlor_seed *seed) {
    int64_t samples = json_integer_or(options, "samples", 0);
    double confidence = json_number_or(options, "confidence", 0);
    double bound = parlor_sample_error_bound((uint64_t)samples, confidence);
    return json_pack("{ss sO sO so sI sf so}", "method", "sampled", "args",
                     json_object_get(options, "args"), "variables",
                     json_object_get(options, "variables"), "seed", seed_to_json(seed), "samples",
                     (json_int_t)samples, "confidence", confidence, "error_bound",
                     isfinite(bound) ? json_real(bound) : json_null());
}

static json_t *expected_facts(const json_t *options, const parlor_seed *seed,
                              const json_t *estimate, problem *problem) {
    if (json_text_is(estimate, "method", "sampled")) {
        json_t *expected =
            json_boolean_or(options, "outcomes", true)
                ? dice_summarize(json_integer_or(options, "samples", 0),
                                 json_object_get(estimate, "outcomes"), options, problem)
                : json_object();
        json_object_update_new(expected, expected_of_sample(options, seed));
        /* Only a replay knows how many tries were rejected. */
        json_object_update_new(expected,
                               json_pack("{sO*}", "condition_probability",
                                         json_object_get(estimate, "condition_probability")));
        return expected;
    }
    json_t *exactly = json_copy((json_t *)options);
    json_object_update_new(exactly, json_pack("{ss sI}", "method", "exact", "exact_budget",
                                              (json_int_t)job_allowance.steps.value));
    json_t *expected =
        dice_estimate(exactly, seed, &job_allowance, (parlor_progress){0}, NULL, problem);
    json_decref(exactly);
    return expected;
}

bool dice_audit_estimate(const json_t *options, const parlor_seed *seed, const json_t *estimate,
                         problem *problem) {
    static const char *const facts[] = {
        "method",     "args",        "variables",    "seed",     "samples",
        "confidence", "error_bound", "min",          "max",      "mean",
        "stddev",     "quantiles",   "total_weight", "outcomes", "condition_probability"};
    const char *method = json_text_is(estimate, "method", "truncated")
                             ? "exact"
                             : json_text_or(estimate, "method", "");
    if (!json_text_is(options, "method", "auto") && !json_text_is(options, "method", method)) {
        return refuse_record(problem, "Its `method` is not the one that was asked for.");
    }
    /* Without its counts, only a replay can check a sample's summary. */
    bool partial =
        json_text_is(estimate, "method", "sampled") && !json_boolean_or(options, "outcomes", true);
    json_t *expected = expected_facts(options, seed, estimate, problem);
    bool sound = expected != NULL;
    for (size_t i = 0; sound && i < COUNT_OF(facts); i++) {
        const json_t *fact = json_object_get(expected, facts[i]);
        sound = (partial && !fact) || dice_nearly_same(fact, json_object_get(estimate, facts[i])) ||
                refuse_record(problem, "Its estimate has the wrong `%s`.", facts[i]);
    }
    json_decref(expected);
    return sound;
}
