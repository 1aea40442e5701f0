#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "solving.h"
#include "support/suite.h"

static void assert_text(char *text, const char *expected) {
    ck_assert_str_eq(text, expected);
    free(text);
}

static void assert_close(double found, double expected) {
    ck_assert_double_le(fabs(found / expected - 1), 1e-14);
}

START_TEST(weights_are_whole_and_in_lowest_terms) {
    parlor_distribution *scores = solved("4d6kh3");
    assert_text(parlor_distribution_total_weight(scores), "1296");
    assert_text(parlor_distribution_weight(scores, 0), "1");
    assert_text(parlor_distribution_weight(scores, 15), "21");
    parlor_distribution_free(scores);

    parlor_distribution *check = solved("d20 >= 11");
    assert_text(parlor_distribution_total_weight(check), "2");
    parlor_distribution_free(check);

    parlor_distribution *coins = solved("100d2");
    assert_text(parlor_distribution_total_weight(coins), "1267650600228229401496703205376");
    assert_text(parlor_distribution_weight(coins, 50), "100891344545564193334812497256");
    parlor_distribution_free(coins);
}
END_TEST

START_TEST(small_ratios_are_the_nearest_double) {
    parlor_distribution *die = solved("d997");
    for (size_t i = 0; i < 997; i++) {
        parlor_outcome outcome = parlor_distribution_outcome(die, i);
        ck_assert(outcome.probability == 1.0 / 997 && outcome.at_most == (double)(i + 1) / 997 &&
                  outcome.at_least == (double)(997 - i) / 997);
    }
    parlor_distribution_free(die);
}
END_TEST

START_TEST(both_tails_keep_their_precision) {
    parlor_distribution *sum = solved("300d6");
    double rarest = pow(6, -300);
    assert_close(parlor_distribution_outcome(sum, 0).probability, rarest);
    assert_close(parlor_distribution_outcome(sum, 1).at_most, 301 * rarest);
    assert_close(parlor_distribution_outcome(sum, 1499).at_least, 301 * rarest);
    ck_assert(parlor_distribution_outcome(sum, 0).at_least == 1);
    ck_assert(parlor_distribution_outcome(sum, 1500).at_most == 1);
    parlor_distribution_free(sum);
}
END_TEST

START_TEST(an_outcome_too_rare_for_a_double_is_still_listed) {
    parlor_distribution *sum = solved("1000d6");
    ck_assert(parlor_distribution_outcome(sum, 0).probability == 0);
    ck_assert_int_eq(parlor_distribution_summary(sum).min, 1000);
    ck_assert_int_eq(parlor_distribution_quantile(sum, 0), 1000);
    ck_assert_int_eq(parlor_distribution_quantile(sum, 1), 6000);
    parlor_distribution_free(sum);
}
END_TEST

static const struct {
    const char *text;
    double mean;
    double variance;
} moments[] = {
    {"7", 7, 0},
    {"d20", 10.5, 399.0 / 12},
    {"-1000d6", -3500, 35000.0 / 12},
    {"2000000000 + d2", 2000000001.5, 0.25},
    {"1D[-2147483648, 2147483647]", -0.5, 2147483647.5 * 2147483647.5},
};

START_TEST(mean_and_stddev_do_not_cancel) {
    parlor_distribution *distribution = solved(moments[_i].text);
    parlor_summary summary = parlor_distribution_summary(distribution);
    ck_assert(summary.mean == moments[_i].mean);
    assert_close(summary.stddev + 1, sqrt(moments[_i].variance) + 1);
    parlor_distribution_free(distribution);
}
END_TEST

START_TEST(quantiles_compare_decimals_exactly) {
    parlor_distribution *die = solved("d500");
    for (int face = 1; face < 500; face++) {
        double p = face / 500.0;
        ck_assert_int_eq(parlor_distribution_quantile(die, p), face);
        ck_assert_int_eq(parlor_distribution_quantile(die, nextafter(p, 1)), face + 1);
    }
    ck_assert_int_eq(parlor_distribution_quantile(die, 5e-324), 1);
    parlor_distribution_free(die);
}
END_TEST

static void *solve_large_pool(void *function) {
    parlor_distribution *distribution = NULL;
    parlor_function_solve(function, &call_limits, &distribution, NULL);
    return distribution;
}

/* Under a sanitizer, this also shows that a thread leaves nothing behind. */
START_TEST(a_distribution_outlives_its_thread) {
    parlor_function *function = function_of("40d10kh20 + 100d6");
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        ck_assert_int_eq(pthread_create(&threads[i], NULL, solve_large_pool, function), 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *distribution = NULL;
        pthread_join(threads[i], &distribution);
        ck_assert_int_eq(parlor_distribution_quantile(distribution, 1), 800);
        assert_text(parlor_distribution_weight(distribution, 0), "1");
        parlor_distribution_free(distribution);
    }
    parlor_function_free(function);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, weights_are_whole_and_in_lowest_terms);
    tcase_add_test(tests, small_ratios_are_the_nearest_double);
    tcase_add_test(tests, both_tails_keep_their_precision);
    tcase_add_test(tests, an_outcome_too_rare_for_a_double_is_still_listed);
    tcase_add_loop_test(tests, mean_and_stddev_do_not_cancel, 0, COUNT_OF(moments));
    tcase_add_test(tests, quantiles_compare_decimals_exactly);
    tcase_add_test(tests, a_distribution_outlives_its_thread);
}
