/* A job that is given an `expression`. Most of this is the audit of its record. */
#include "dice/job.h"

#include <math.h>
#include <string.h>

#include "common/array.h"
#include "core/seed.h"
#include "dice/estimate.h"
#include "dice/likelihood.h"
#include "dice/options.h"
#include "dice/routes.h"
#include "session/kind.h"

static json_t *settle(const json_t *request, problem *problem) {
    return dice_options_settle(request, &job_allowance, problem);
}

static bool admit(const json_t *request, const json_t *options, problem *problem) {
    if (!json_object_get(request, "expression")) {
        return refuse_field(problem, "/expression",
                            "`expression` is missing. A job takes that, or a `program`.");
    }
    return dice_estimate_admit(options, &job_allowance, &(dice_effort){0}, problem);
}

static json_t *run(const json_t *options, const parlor_seed *seed, parlor_progress progress,
                   problem *problem) {
    return dice_estimate(options, seed, &job_allowance, progress, NULL, problem);
}

/* Checks the facts that `expected` has, or else all of them. */
static bool check_facts(const json_t *expected, const json_t *estimate, bool is_whole,
                        problem *problem) {
    static const char *const facts[] = {
        "method",     "args",        "variables",    "seed",     "samples",
        "confidence", "error_bound", "min",          "max",      "mean",
        "stddev",     "quantiles",   "total_weight", "outcomes", "condition_probability"};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        const json_t *fact = json_object_get(expected, facts[i]);
        if ((fact || is_whole) && !dice_nearly_same(fact, json_object_get(estimate, facts[i]))) {
            return refuse_record(problem, "Its estimate has the wrong `%s`.", facts[i]);
        }
    }
    return true;
}

/* Checks what a sample says against its request and its own counts. */
static bool check_sample(const json_t *options, const parlor_seed *seed, const json_t *estimate,
                         problem *problem) {
    int64_t samples = json_integer_or(options, "samples", 0);
    double confidence = json_number_or(options, "confidence", 0);
    double bound = parlor_sample_error_bound((uint64_t)samples, confidence);
    json_t *expected =
        json_boolean_or(options, "outcomes", true)
            ? dice_summarize(samples, json_object_get(estimate, "outcomes"), options, problem)
            : json_object();
    json_object_update_new(expected, json_pack("{sO sO so sI sf so}", "args",
                                               json_object_get(options, "args"), "variables",
                                               json_object_get(options, "variables"), "seed",
                                               seed_to_json(seed), "samples", (json_int_t)samples,
                                               "confidence", confidence, "error_bound",
                                               isfinite(bound) ? json_real(bound) : json_null()));
    bool sound = expected && check_facts(expected, estimate, false, problem);
    json_decref(expected);
    return sound;
}

/* Works the odds out again with some options changed, taking the reference to those. */
static json_t *estimate_with(const json_t *options, json_t *changes, const parlor_seed *seed,
                             problem *problem) {
    json_t *changed = json_copy((json_t *)options);
    json_object_update_new(changed, changes);
    json_t *odds = run(changed, seed, (parlor_progress){0}, problem);
    json_decref(changed);
    return odds;
}

static json_t *solve_again(const json_t *options, const parlor_seed *seed, bool needs_outcomes,
                           problem *problem) {
    return estimate_with(options,
                         json_pack("{ss sI sf sb}", "method", "exact", "exact_budget",
                                   (json_int_t)job_allowance.steps.value, "tail",
                                   dice_options_solving(options).tail, "outcomes",
                                   needs_outcomes || json_boolean_or(options, "outcomes", true)),
                         seed, problem);
}

/* Versions differ in where they put the weight that is cut off, so the odds need only agree within
 * their bounds. */
static bool check_truncated(const json_t *options, const json_t *odds, const json_t *estimate,
                            problem *problem) {
    json_t *expected =
        json_pack("{sO sO sO}", "method", json_object_get(odds, "method"), "args",
                  json_object_get(odds, "args"), "variables", json_object_get(odds, "variables"));
    bool sound = check_facts(expected, estimate, false, problem);
    json_decref(expected);
    double bound = json_number_or(estimate, "error_bound", NAN);
    return sound &&
           ((bound >= 0 && bound <= dice_options_solving(options).tail) ||
            refuse_record(problem, "Its estimate has the wrong `error_bound`.")) &&
           dice_estimate_is_likely(estimate, odds, problem);
}

/* What to hold a sample against: about a second's exact work, or else a sample of our own. Exact
 * work also refuses what a sample may never meet. */
static json_t *odds_for_sample(const json_t *options, const parlor_seed *seed, problem *problem) {
    enum { STEPS = 1000000000, MOST_SAMPLES = 1000000 };
    json_t *odds =
        estimate_with(options,
                      json_pack("{ss si sf sb sb}", "method", "exact", "exact_budget", STEPS,
                                "tail", DEFAULT_TAIL, "outcomes", true, "weights", false),
                      seed, problem);
    if (odds) {
        return odds;
    }
    problem_clear(problem);
    json_int_t samples = json_integer_or(options, "samples", 0);
    return estimate_with(options,
                         json_pack("{ss sI sI sb}", "method", "sampled", "samples",
                                   samples < MOST_SAMPLES ? samples : MOST_SAMPLES, "dice_budget",
                                   (json_int_t)job_allowance.dice.value, "outcomes", true),
                         seed, problem);
}

/* Whether some version may have answered what this one refuses. */
static bool may_be_newly_refused(const problem *problem) {
    return strcmp(problem->code, "bad_arity") != 0 && strcmp(problem->code, "unset_variable") != 0;
}

/* Up to version 3, only one division inside `floor` or `ceil` was exact. */
static bool meant_otherwise(const char *expression) {
    return (strcasestr(expression, "floor") || strcasestr(expression, "ceil")) &&
           strchr(expression, '/') != strrchr(expression, '/');
}

/* Solves an exact estimate again, or checks a sample against its counts and against the odds. If
 * this version cannot work the expression out, and nothing else is wrong, the code of the refusal
 * is `cannot_check`. */
static bool audit(const json_t *options, const parlor_seed *seed, const json_t *estimate,
                  problem *problem) {
    bool is_truncated = json_text_is(estimate, "method", "truncated");
    const char *method = is_truncated ? "exact" : json_text_or(estimate, "method", "");
    if (!json_text_is(options, "method", "auto") && !json_text_is(options, "method", method)) {
        return refuse_record(problem, "Its `method` is not the one that was asked for.");
    }
    bool is_sample = strcmp(method, "sampled") == 0;
    if ((is_sample && !check_sample(options, seed, estimate, problem)) ||
        !dice_summary_is_coherent(estimate, problem)) {
        return false;
    }
    json_t *odds = is_sample ? odds_for_sample(options, seed, problem)
                             : solve_again(options, seed, is_truncated, problem);
    bool sound = odds && (is_sample      ? dice_estimate_is_likely(estimate, odds, problem)
                          : is_truncated ? check_truncated(options, odds, estimate, problem)
                                         : check_facts(odds, estimate, true, problem));
    if (!sound && (odds ? meant_otherwise(json_text_or(options, "expression", ""))
                        : may_be_newly_refused(problem))) {
        problem_set(problem, 422, "cannot_check", "%s", problem->detail);
    }
    json_decref(odds);
    return sound;
}

const dice_job_type dice_estimate_job = {"estimate", settle, admit, run, audit};
