/* Fair draws, the error bound, and what a sample says of itself. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "account.h"
#include "support/suite.h"

/* The generator as its authors state it, to check the rearranged one in draw.h. */
START_TEST(a_lane_is_xoshiro128_plus_plus) {
    uint32_t s[4] = {1, 2, 3, 4};
    draw_stream stream = {1, 2, 3, 4};
    for (int i = 0; i < 100; i++) {
        uint32_t sum = s[0] + s[3];
        ck_assert_uint_eq(draw_word(&stream), (sum << 7 | sum >> 25) + s[0]);
        uint32_t shifted = s[1] << 9;
        s[2] ^= s[0];
        s[3] ^= s[1];
        s[1] ^= s[2];
        s[0] ^= s[3];
        s[2] ^= shifted;
        s[3] = s[3] << 11 | s[3] >> 21;
    }
}
END_TEST

/* Tries every fraction: a bias of one part in millions would never show in a sample. */
START_TEST(every_batch_of_dice_is_exactly_as_likely) {
    static const uint32_t sizes[] = {600, 1000, 1023, 1024, 2047};
    draw_batch batch = draw_batch_for(sizes[_i]);
    ck_assert_uint_gt(batch.dice, 0);
    uint32_t *ways = calloc(batch.outcomes, sizeof *ways);
    for (uint32_t start = 0; start <= batch.mask; start++) {
        /* A stream whose first word is `start`, and which shows whether it was accepted. */
        draw_stream stream = {0, 1, 2, start >> 7 | start << 25};
        uint32_t fraction = draw_fraction(&stream, &batch);
        if (stream.a == (1 ^ (start >> 7 | start << 25))) {
            uint32_t outcome = 0;
            for (uint32_t die = 0; die < batch.dice; die++) {
                outcome = outcome * batch.faces + draw_from_fraction(&fraction, &batch);
            }
            ways[outcome]++;
        }
    }
    uint32_t uneven = 0;
    for (uint32_t outcome = 0; outcome < batch.outcomes; outcome++) {
        uneven += ways[outcome] != (batch.mask + 1) / batch.outcomes;
    }
    ck_assert_uint_eq(uneven, 0);
    free(ways);
}
END_TEST

/* The largest gap between `at_most` and that of a fair die whose faces run from 1. */
static double distance_from_fair(const parlor_sample *sample, int faces) {
    ck_assert_uint_eq(parlor_sample_summary(sample).outcome_count, (size_t)faces);
    double distance = 0;
    for (size_t i = 0; i < (size_t)faces; i++) {
        parlor_outcome outcome = parlor_sample_outcome(sample, i);
        distance = fmax(distance, fabs(outcome.at_most - (double)outcome.value / faces));
    }
    return distance;
}

/* A bare remainder fails the first, and a multiplication that never rejects the next three. */
static const struct {
    const char *text;
    int faces;
} fair[] = {
    {"(1d1717986918 - 1) / 858993459 + 1", 2},
    {"1d1610612736 % 3 + 1", 3},
    {"1d(1610612735 + 1d1) % 3 + 1", 3},
    {"([-1610612736:1610612735] % 3 + 3) % 3 + 1", 3},
    {"([-2147483648:2147483647] < 0) + 1", 2},
    {"100d6 % 6 + 1", 6},
    {"(1d6 - 1) * 6 + 1d6", 36},
    {"1d7 reroll = 7 unlimited times", 6},
    {"1d9rr<=4 - 4", 5},
    {"1d9 reroll < 4 unlimited times - 3", 6},
    {"1d9 reroll >= 4 unlimited times", 3},
    {"1d9 reroll > 4 unlimited times", 4},
    {"(1d9rr4 + 4) % 9 + 1", 8},
    {"1d9 reroll != 4 unlimited times - 3", 1},
};

/* Tries every number that a word can give, as the first fraction that gives it. */
START_TEST(every_run_of_rerolls_is_exactly_as_likely) {
    enum { FACES = 5, STANDING = 2, REROLLED = FACES - STANDING, RUNS = 1 << 12 };
    const draw_rerolls rerolls = draw_rerolls_for(FACES, 1, STANDING);
    ck_assert_uint_eq(rerolls.depth, REROLLS_IN_A_WORD);
    const uint64_t numbers = rerolls.face.outcomes / STANDING;
    uint32_t ways[RUNS] = {0}; /* by the rerolled faces, as digits from 1 to 3 in base 4 */
    for (uint64_t number = 0; number < numbers; number++) {
        uint32_t fraction = (uint32_t)(((number << rerolls.face.bits) + numbers - 1) / numbers);
        uint32_t run = 0;
        for (uint32_t nth = 0; nth < rerolls.depth && (int32_t)fraction < rerolls.more_than[nth];
             nth++) {
            uint32_t position = draw_rerolled(&rerolls, fraction, nth);
            ck_assert(position == 0 || position == 3 || position == 4);
            run = 4 * run + (position == 0 ? REROLLED : position - 2);
        }
        ways[run]++;
    }
    for (uint32_t run = 0; run < RUNS; run++) {
        uint64_t expected = numbers;
        uint32_t length = 0;
        for (uint32_t rest = run; rest > 0; rest /= 4, length++) {
            expected = rest % 4 ? expected / FACES : 0;
        }
        ck_assert_uint_eq(ways[run],
                          length < rerolls.depth ? expected * STANDING / FACES : expected);
    }
}
END_TEST

static const struct {
    const char *text;
    double dice; /* on average */
} rerolled[] = {
    {"2d6rr<=2", 3}, {"1d20rr<=19", 20}, {"3d100rr<=50 count > 70", 6}, {"1d1000rr<=750", 4}};

START_TEST(every_reroll_is_counted) {
    enum { SAMPLES = 400000 };
    parlor_sample *sample = sample_of(rerolled[_i].text, sampling_of(SAMPLES, "rerolls"));
    ck_assert_double_eq_tol((double)parlor_sample_dice_rolled(sample) / SAMPLES, rerolled[_i].dice,
                            rerolled[_i].dice / 150);
    parlor_sample_free(sample);
}
END_TEST

START_TEST(draws_have_no_bias) {
    parlor_sample *sample = sample_of(fair[_i].text, sampling_of(400000, "fair"));
    ck_assert_double_le(distance_from_fair(sample, fair[_i].faces),
                        parlor_sample_error_bound(400000, 0.9999));
    parlor_sample_free(sample);
}
END_TEST

/* The bound is nearly tight for a die of many faces, so too few misses would show samples that
 * depend on one another, just as too many would. */
START_TEST(the_bound_covers_as_often_as_it_says) {
    enum { TRIALS = 1000, SAMPLES = 5000, FACES = 200 };
    static const double confidences[] = {0.5, 0.8, 0.95};
    int misses[COUNT_OF(confidences)] = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        char seed[16];
        snprintf(seed, sizeof seed, "%d", trial);
        parlor_sample *sample = sample_of("1d200", sampling_of(SAMPLES, seed));
        double distance = distance_from_fair(sample, FACES);
        for (size_t i = 0; i < COUNT_OF(confidences); i++) {
            misses[i] += distance > parlor_sample_error_bound(SAMPLES, confidences[i]);
        }
        parlor_sample_free(sample);
    }
    for (size_t i = 0; i < COUNT_OF(confidences); i++) {
        double allowed = TRIALS * (1 - confidences[i]);
        ck_assert_double_le(misses[i], allowed);
        ck_assert_double_ge(misses[i], allowed / 2);
    }
}
END_TEST

START_TEST(the_size_for_an_error_is_the_fewest_that_will_do) {
    ck_assert_double_eq_tol(parlor_sample_error_bound(200, 0.9), sqrt(log(20) / 400), 1e-15);
    ck_assert(isinf(parlor_sample_error_bound(200, 1)));
    for (uint64_t samples = 1; samples < UINT64_C(1000000000000); samples = samples * 3 + 1) {
        double bound = parlor_sample_error_bound(samples, 0.95);
        ck_assert_uint_eq(parlor_sample_size_for(bound, 0.95), samples);
        ck_assert_uint_eq(parlor_sample_size_for(nextafter(bound, 0), 0.95), samples + 1);
    }
    ck_assert_uint_eq(parlor_sample_size_for(5, 0), 1);
    ck_assert_uint_eq(parlor_sample_size_for(0.1, 1), UINT64_MAX);
    ck_assert_uint_eq(parlor_sample_size_for(0, 0.95), UINT64_MAX);
    ck_assert_uint_eq(parlor_sample_size_for(NAN, 0.95), UINT64_MAX);
}
END_TEST

static parlor_sample *stored(const parlor_tally *tallies, size_t count, uint64_t samples) {
    parlor_sample *sample = NULL;
    ck_assert_int_eq(parlor_sample_from_tallies(tallies, count, samples, &sample, NULL), PARLOR_OK);
    return sample;
}

START_TEST(stored_counts_give_their_statistics) {
    const parlor_tally tallies[] = {{4, 14}, {9, 0}, {-6, 1}, {0, 5}};
    parlor_sample *sample = stored(tallies, COUNT_OF(tallies), 20);
    parlor_summary summary = parlor_sample_summary(sample);
    ck_assert(summary.outcome_count == 3 && summary.min == -6 && summary.max == 4);
    ck_assert_double_eq(summary.mean, 2.5);
    ck_assert_double_eq_tol(summary.stddev, sqrt(6.75), 1e-15);
    parlor_outcome middle = parlor_sample_outcome(sample, 1);
    ck_assert(middle.value == 0 && middle.probability == 0.25);
    ck_assert(middle.at_most == 0.3 && middle.at_least == 0.95);
    ck_assert_uint_eq(parlor_sample_size(sample), 20);

    ck_assert_int_eq(parlor_sample_quantile(sample, 0), -6);
    ck_assert_int_eq(parlor_sample_quantile(sample, 0.05), -6);
    ck_assert_int_eq(parlor_sample_quantile(sample, nextafter(0.05, 1)), 0);
    ck_assert_int_eq(parlor_sample_quantile(sample, 0.3), 0);
    ck_assert_int_eq(parlor_sample_quantile(sample, 1), 4);
    parlor_sample_free(sample);
}
END_TEST

START_TEST(a_rare_outcome_among_huge_values_keeps_its_precision) {
    const uint64_t samples = UINT64_C(1000000000000000000);
    const parlor_tally tallies[] = {{INT32_MAX - 1, samples - 1}, {INT32_MAX, 1}};
    parlor_sample *sample = stored(tallies, COUNT_OF(tallies), samples);
    ck_assert_double_eq_tol(parlor_sample_summary(sample).stddev, 1e-9, 1e-21);
    ck_assert_double_eq_tol(parlor_sample_outcome(sample, 1).at_least, 1e-18, 1e-30);
    ck_assert_int_eq(parlor_sample_quantile(sample, 1), INT32_MAX);
    parlor_sample_free(sample);
}
END_TEST

static const struct {
    parlor_tally tallies[2];
    size_t count;
    uint64_t samples;
} bad_samples[] = {
    {{{1, 2}, {1, 3}}, 2, 5},
    {{{1, 0}, {1, 3}}, 2, 3},
    {{{1, 2}, {2, 3}}, 2, 6},
    {{{1, UINT64_MAX}, {2, 6}}, 2, 5},
    {{{0}}, 0, 1},
    {{{0}}, 0, 0},
};

START_TEST(bad_stored_counts_are_refused) {
    parlor_sample *sample;
    ck_assert_int_eq(parlor_sample_from_tallies(bad_samples[_i].tallies, bad_samples[_i].count,
                                                bad_samples[_i].samples, &sample, NULL),
                     PARLOR_BAD_SAMPLE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_lane_is_xoshiro128_plus_plus);
    tcase_add_loop_test(tests, every_batch_of_dice_is_exactly_as_likely, 0, 5);
    tcase_add_test(tests, every_run_of_rerolls_is_exactly_as_likely);
    tcase_add_loop_test(tests, every_reroll_is_counted, 0, COUNT_OF(rerolled));
    tcase_add_loop_test(tests, draws_have_no_bias, 0, COUNT_OF(fair));
    tcase_add_test(tests, the_bound_covers_as_often_as_it_says);
    tcase_add_test(tests, the_size_for_an_error_is_the_fewest_that_will_do);
    tcase_add_test(tests, stored_counts_give_their_statistics);
    tcase_add_test(tests, a_rare_outcome_among_huge_values_keeps_its_precision);
    tcase_add_loop_test(tests, bad_stored_counts_are_refused, 0, COUNT_OF(bad_samples));
}
