#include "dice/likelihood.h"

#include <math.h>

#include "session/kind.h"

/* The chance that any one of the bounds below fails. */
#define RISK 1e-9

/* For the last digits of doubles. */
#define ROUNDING 1e-9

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

static double number(const json_t *object, const char *name) {
    return json_number_or(object, name, NAN);
}

static bool require(bool holds, const char *field, problem *problem) {
    return holds || refuse_record(problem, "Its estimate has the wrong `%s`.", field);
}

bool dice_summary_is_coherent(const json_t *estimate, problem *problem) {
    double min = number(estimate, "min");
    double max = number(estimate, "max");
    double mean = number(estimate, "mean");
    double stddev = number(estimate, "stddev");
    double slack = ROUNDING * fmax(fabs(min), fabs(max));
    bool sound =
        require(json_is_integer(json_object_get(estimate, "min")), "min", problem) &&
        require(json_is_integer(json_object_get(estimate, "max")) && min <= max, "max", problem) &&
        require(min - slack <= mean && mean <= max + slack, "mean", problem) &&
        require(0 <= stddev && stddev <= (max - min) / 2 + slack, "stddev", problem);
    size_t index;
    json_t *quantile;
    json_array_foreach(json_object_get(estimate, "quantiles"), index, quantile) {
        double value = number(quantile, "value");
        sound = sound && require(min <= value && value <= max, "quantiles", problem);
    }
    return sound;
}

/* How far any share of an estimate may be from the truth. */
static double error_of(const json_t *estimate) {
    return json_text_is(estimate, "method", "sampled")
               ? sqrt(log(2 / RISK) / (2 * number(estimate, "samples")))
               : json_number_or(estimate, "error_bound", 0) + ROUNDING;
}

/* The same for the mean and the spread of values within `range`, by the empirical Bernstein bounds
 * of Maurer and Pontil. */
static double error_of_mean(const json_t *estimate, double spread, double range) {
    double error = error_of(estimate);
    return json_text_is(estimate, "method", "sampled")
               ? 2 * spread * error + 6 * range * error * error
               : 2 * range * error;
}

static double error_of_spread(const json_t *estimate, double range) {
    double error = error_of(estimate);
    return range * (json_text_is(estimate, "method", "sampled") ? 3 * error : sqrt(error));
}

/* The last outcome that is at most `value`, or NULL. */
static const json_t *outcome_at_most(const json_t *odds, double value) {
    const json_t *outcomes = json_object_get(odds, "outcomes");
    size_t low = 0;
    for (size_t high = json_array_size(outcomes); low < high;) {
        size_t middle = (low + high) / 2;
        if (number(json_array_get(outcomes, middle), "value") <= value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low == 0 ? NULL : json_array_get(outcomes, low - 1);
}

/* Whether `value` may have come up, with no more than the share `below` of the rolls under it and
 * no less than the share `up_to` at or under it. */
static bool may_stand(const json_t *odds, double error, double value, double below, double up_to) {
    const json_t *outcome = outcome_at_most(odds, value);
    return (number(outcome, "value") == value || !json_text_is(odds, "method", "exact")) &&
           json_number_or(outcome_at_most(odds, value - 1), "at_most", 0) <= below + error &&
           json_number_or(outcome, "at_most", 0) >= up_to - error;
}

static bool shares_are_likely(const json_t *estimate, const json_t *odds, problem *problem) {
    double error = error_of(estimate) + error_of(odds);
    bool sound = require(may_stand(odds, error, number(estimate, "min"), 0, 0), "min", problem) &&
                 require(may_stand(odds, error, number(estimate, "max"), 1, 1), "max", problem);
    size_t index;
    json_t *each;
    json_array_foreach(json_object_get(estimate, "quantiles"), index, each) {
        double p = number(each, "p");
        sound = sound &&
                require(may_stand(odds, error, number(each, "value"), p, p), "quantiles", problem);
    }
    json_array_foreach(json_object_get(estimate, "outcomes"), index, each) {
        double below = 1 - number(each, "at_least");
        double up_to = number(each, "at_most");
        sound = sound && require(may_stand(odds, error, number(each, "value"), below, up_to) &&
                                     fabs(up_to - below - number(each, "probability")) <= ROUNDING,
                                 "outcomes", problem);
    }
    return sound;
}

static bool is_near(const json_t *estimate, const json_t *odds, const char *field, double error,
                    problem *problem) {
    double expected = number(odds, field);
    return require(fabs(number(estimate, field) - expected) <= error + ROUNDING * fabs(expected),
                   field, problem);
}

bool dice_estimate_is_likely(const json_t *estimate, const json_t *odds, problem *problem) {
    static const char condition[] = "condition_probability";
    double range = fmax(number(estimate, "max"), number(odds, "max")) -
                   fmin(number(estimate, "min"), number(odds, "min"));
    double spread = fmax(number(estimate, "stddev"), number(odds, "stddev"));
    return shares_are_likely(estimate, odds, problem) &&
           is_near(estimate, odds, "stddev",
                   error_of_spread(estimate, range) + error_of_spread(odds, range), problem) &&
           is_near(estimate, odds, "mean",
                   error_of_mean(estimate, spread, range) + error_of_mean(odds, spread, range),
                   problem) &&
           (json_object_get(odds, condition)
                ? is_near(estimate, odds, condition, error_of(estimate) + error_of(odds), problem)
                : require(!json_object_get(estimate, condition), condition, problem));
}
