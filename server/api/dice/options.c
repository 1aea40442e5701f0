#include "dice/options.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "dice/report.h"

enum { DEFAULT_SAMPLES = 100000 };

static int64_t within(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

/* Refuses `wanted` of something if it is past this allowance's limit, `own`. `field` asked for it.
 */
static bool check_limit(int64_t wanted, const char *things, const char *field, const limit *own,
                        const limit *jobs, problem *problem) {
    if (wanted <= own->value) {
        return true;
    }
    problem_set(problem, 422, "too_costly",
                "`%s` asks for %s%" PRId64 " %s, and a %s allows %" PRId64 ". Ask for fewer%s.",
                field, wanted == INT64_MAX ? "at least " : "", wanted, things,
                own == jobs ? "job" : "call", own->value,
                wanted <= jobs->value ? ", or POST the request to " DICE_JOBS_PATH : "");
    problem_point(problem, "/%s", field);
    return false;
}

static bool settle_samples(const json_t *request, const dice_allowance *allowance,
                           double confidence, int64_t *samples, problem *problem) {
    const char *field = "samples";
    *samples =
        json_integer_or(request, field, within(DEFAULT_SAMPLES, 1, allowance->samples.value));
    if (json_object_get(request, "max_error")) {
        if (json_object_get(request, "samples")) {
            return refuse_field(
                problem, "/max_error",
                "`samples` and `max_error` both set the size of the sample. Give one.");
        }
        if (confidence == 1) {
            return refuse_field(problem, "/max_error",
                                "No sample bounds its error with a `confidence` of 1. Lower it, or "
                                "ask for the `exact` method without `max_error`.");
        }
        field = "max_error";
        uint64_t needed = parlor_sample_size_for(json_number_or(request, field, 1), confidence);
        *samples = needed > INT64_MAX ? INT64_MAX : (int64_t)needed;
    }
    *samples = within(*samples, 1, INT64_MAX);
    return check_limit(*samples, "samples", field, &allowance->samples, &job_allowance.samples,
                       problem);
}

static const char *settle_method(const json_t *request) {
    bool sized = json_object_get(request, "samples") || json_object_get(request, "max_error");
    const char *method = json_text_or(request, "method", sized ? "sampled" : "auto");
    return strcmp(method, "exact") == 0 || strcmp(method, "sampled") == 0 ? method : "auto";
}

/* NULL if there is none, as its default depends on the method. */
static json_t *settle_tail(const json_t *request) {
    double tail = json_number_or(request, "tail", 0);
    return tail > 0 ? json_real(fmin(fmax(tail, 1e-100), 0.01)) : NULL;
}

/* The limit as it was when the options were first settled. */
static json_int_t frozen(const json_t *request, const char *name, const limit *now) {
    const json_t *limits = json_object_get(request, "limits");
    return within(json_integer_or(limits, name, now->value), now->least, now->value);
}

static json_t *copy_or(const json_t *request, const char *name, json_t *empty) {
    const json_t *given = json_object_get(request, name);
    if (!given || json_typeof(given) != json_typeof(empty)) {
        return empty;
    }
    json_decref(empty);
    return json_deep_copy(given);
}

json_t *dice_options_settle(const json_t *request, const dice_allowance *allowance,
                            problem *problem) {
    double confidence = fmin(fmax(json_number_or(request, "confidence", DEFAULT_CONFIDENCE), 0), 1);
    int64_t dice =
        within(json_integer_or(request, "dice_budget", allowance->dice.value), 0, INT64_MAX);
    int64_t steps =
        within(json_integer_or(request, "exact_budget", allowance->steps.value), 0, INT64_MAX);
    int64_t samples = 0;
    if (!settle_samples(request, allowance, confidence, &samples, problem) ||
        !check_limit(dice, "dice", "dice_budget", &allowance->dice, &job_allowance.dice, problem) ||
        !check_limit(steps, "steps", "exact_budget", &allowance->steps, &job_allowance.steps,
                     problem)) {
        return NULL;
    }
    json_t *limits = json_pack(
        "{sI sI sI sI}", "expression_bytes", frozen(request, "expression_bytes", &expression_bytes),
        "expression_depth", frozen(request, "expression_depth", &expression_depth), "exact_bytes",
        frozen(request, "exact_bytes", &allowance->bytes), "outcomes",
        frozen(request, "outcomes", &most_outcomes));
    return json_pack(
        "{so* ss so so ss sI sf sI sI so sb sb so}", "tail", settle_tail(request), "expression",
        json_text_or(request, "expression", ""), "args", copy_or(request, "args", json_array()),
        "variables", copy_or(request, "variables", json_object()), "method", settle_method(request),
        "samples", (json_int_t)samples, "confidence", confidence, "dice_budget", (json_int_t)dice,
        "exact_budget", (json_int_t)steps, "quantiles", dice_quantiles_of(request), "outcomes",
        json_boolean_or(request, "outcomes", true), "weights",
        json_boolean_or(request, "weights", false), "limits", limits);
}

static uint64_t amount(const json_t *object, const char *name) {
    return (uint64_t)json_integer_or(object, name, 0);
}

parlor_expression_limits dice_options_parsing(const json_t *options) {
    const json_t *limits = json_object_get(options, "limits");
    return (parlor_expression_limits){amount(limits, "expression_bytes"),
                                      amount(limits, "expression_depth")};
}

parlor_solving dice_options_solving(const json_t *options) {
    const json_t *limits = json_object_get(options, "limits");
    return (parlor_solving){
        .max_steps = amount(options, "exact_budget"),
        .max_bytes = amount(limits, "exact_bytes"),
        .max_outcomes = amount(limits, "outcomes"),
        .weights = json_boolean_or(options, "weights", false) &&
                   json_boolean_or(options, "outcomes", true),
        .tail = json_number_or(options, "tail",
                               json_text_is(options, "method", "auto") ? DEFAULT_TAIL : 0),
    };
}

parlor_sampling dice_options_sampling(const json_t *options) {
    return (parlor_sampling){
        .samples = amount(options, "samples"),
        .dice_budget = amount(options, "dice_budget"),
        .max_outcomes = amount(json_object_get(options, "limits"), "outcomes"),
    };
}
