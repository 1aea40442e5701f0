#include "solving.h"

#include <check.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Check's own assertions write to a pipe even when they hold, which is slow in a long loop. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg(__VA_ARGS__);                                                             \
        }                                                                                          \
    } while (0)

const parlor_solving call_limits = {PARLOR_DICE_CALL_STEPS, PARLOR_DICE_CALL_BYTES,
                                    .max_outcomes = 100000};

parlor_distribution *solved(const char *text) {
    parlor_function *function = function_of(text);
    parlor_distribution *distribution = NULL;
    parlor_error error;
    require(parlor_function_solve(function, &call_limits, &distribution, &error) == PARLOR_OK,
            "%.500s: %s", text, error.message);
    parlor_function_free(function);
    return distribution;
}

parlor_error refusal_of(const char *text, const parlor_solving *solving) {
    parlor_function *function = function_of(text);
    parlor_distribution *distribution = NULL;
    parlor_error error = {0};
    parlor_status status = parlor_function_solve(function, solving, &distribution, &error);
    require(status != PARLOR_OK && status == error.status && !distribution, "%.500s was solved",
            text);
    parlor_function_free(function);
    return error;
}

void assert_same_odds(const char *text, const char *other_text) {
    parlor_distribution *one = solved(text);
    parlor_distribution *other = solved(other_text);
    size_t count = parlor_distribution_summary(one).outcome_count;
    require(count == parlor_distribution_summary(other).outcome_count,
            "%.500s and %.500s differ in outcomes", text, other_text);
    for (size_t i = 0; i < count; i++) {
        int32_t value = parlor_distribution_outcome(one, i).value;
        char *weight = parlor_distribution_weight(one, i);
        char *other_weight = parlor_distribution_weight(other, i);
        require(value == parlor_distribution_outcome(other, i).value &&
                    strcmp(weight, other_weight) == 0,
                "%.500s and %.500s differ at %d", text, other_text, value);
        free(weight);
        free(other_weight);
    }
    parlor_distribution_free(one);
    parlor_distribution_free(other);
}

static void read_weight(mpz_t number, char *text) {
    mpz_set_str(number, text, 10);
    free(text);
}

static bool is_near(double found, const mpq_t expected) {
    return fabs(found - mpq_get_d(expected)) <= 3e-16 * fabs(found);
}

void assert_agrees_with(const parlor_distribution *distribution, const brute_odds *expected,
                        const char *text) {
    parlor_summary summary = parlor_distribution_summary(distribution);
    require(summary.outcome_count == expected->count, "%s has %zu outcomes, not %zu", text,
            summary.outcome_count, expected->count);
    mpq_t share;
    mpq_t rest;
    mpq_t mean;
    mpq_inits(share, rest, mean, NULL);
    mpq_set_ui(rest, 1, 1);
    for (size_t i = 0; i < expected->count; i++) {
        parlor_outcome outcome = parlor_distribution_outcome(distribution, i);
        read_weight(mpq_numref(share), parlor_distribution_weight(distribution, i));
        read_weight(mpq_denref(share), parlor_distribution_total_weight(distribution));
        mpq_canonicalize(share);
        require(outcome.value == expected->outcomes[i].value &&
                    mpq_equal(share, expected->outcomes[i].probability) &&
                    is_near(outcome.probability, share) && is_near(outcome.at_least, rest),
                "%s is wrong at %d", text, outcome.value);
        mpq_sub(rest, rest, share);
        mpz_mul_si(mpq_numref(share), mpq_numref(share), outcome.value);
        mpq_canonicalize(share);
        mpq_add(mean, mean, share);
    }
    require(is_near(summary.mean, mean), "%s has the wrong mean", text);
    mpq_clears(share, rest, mean, NULL);
}
