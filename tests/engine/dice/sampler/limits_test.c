/* Budgets, the limit on outcomes, cost, progress and cancelling. */
#include <pthread.h>
#include <stdlib.h>

#include "account.h"
#include "support/suite.h"

typedef struct watcher {
    pthread_t caller;
    int reports;
    int patience; /* reports before it cancels */
    double done;
} watcher;

static bool watch(void *context, double done) {
    watcher *seen = context;
    ck_assert(pthread_equal(pthread_self(), seen->caller));
    ck_assert_int_lt(seen->reports, seen->patience);
    ck_assert(seen->done <= done && done <= 1);
    seen->done = done;
    return ++seen->reports < seen->patience;
}

static void expect_account(const char *text, const parlor_sampling *sampling,
                           const char *expected) {
    parlor_function *function = function_of(text);
    char *account = account_by_path(function, sampling, sampler_best_path());
    ck_assert_str_eq(account, expected);
    free(account);
    parlor_function_free(function);
}

#define EXHAUSTED(at, requested, remaining, consumed)                                              \
    "dice_budget_exhausted at " #at ": " #requested " requested, " #remaining                      \
    " remaining, " #consumed " consumed"

static const struct {
    const char *text;
    uint64_t budget;
    const char *refusal;
} foreseen[] = {
    {"5d8", 1000000000004, EXHAUSTED(0, 5, 4, 1000000000000)},
    {"1d4", 0, EXHAUSTED(0, 1, 0, 0)},
    {"2000000000d6", 5000, EXHAUSTED(0, 2000000000, 5000, 0)},
    {"[9:1] + 0 * 4d0", 1000000000003, EXHAUSTED(12, 4, 2, 1000000000001)},
    {"(1d1 + 1)d6 reroll > 6 unlimited times", 1000000000001, EXHAUSTED(0, 2, 1, 1000000000000)},
    {"2d6 explode < 7 2000000000 times", 1000000000000, EXHAUSTED(0, 1, 0, 1000000000000)},
};

START_TEST(a_fixed_cost_is_refused_before_any_work) {
    watcher seen = {pthread_self(), .patience = 1};
    parlor_sampling sampling = sampling_of(UINT64_MAX, "foreseen");
    sampling.dice_budget = foreseen[_i].budget;
    sampling.progress = (parlor_progress){watch, &seen};
    expect_account(foreseen[_i].text, &sampling, foreseen[_i].refusal);
}
END_TEST

static const struct {
    const char *text;
    const char *account;
} endless[] = {
    {"1d1!", "never_ends at 3"},
    {"2000000000d6 reroll < 7 unlimited times", "never_ends at 13"},
    {"1d0 explode = 0 unlimited times", "never_ends at 4"},
    {"1d[2, 4] reroll != (1d3 + 1) unlimited times", "never_ends at 9"},
    {"0d1!", "0 dice; 0:100"},
    {"1d1 explode = 1 4 times", "500 dice; 5:100"},
};

START_TEST(an_endless_clause_is_judged_when_rolled) {
    parlor_sampling sampling = sampling_of(100, "endless");
    sampling.dice_budget = 1000;
    expect_account(endless[_i].text, &sampling, endless[_i].account);
}
END_TEST

START_TEST(outcomes_may_reach_their_limit_but_not_pass_it) {
    static const char *const texts[] = {"1d50", "1d50 * 832040"};
    parlor_sampling sampling = sampling_of(5000, "outcomes");
    sampling.threads = 2;
    sampling.max_outcomes = 50;
    parlor_sample *sample = sample_of(texts[_i], sampling);
    ck_assert_uint_eq(parlor_sample_summary(sample).outcome_count, 50);
    parlor_sample_free(sample);
    sampling.max_outcomes = 49;
    sampling.samples = UINT64_MAX;
    expect_account(texts[_i], &sampling, "too_many_outcomes");
}
END_TEST

START_TEST(no_samples_is_a_bad_argument) {
    parlor_sampling sampling = sampling_of(0, "none");
    expect_account("1d6", &sampling, "bad_argument");
}
END_TEST

/* Each would run for days. */
static const char *const lengthy[] = {
    "7",
    "100d6",
    "2147483647d6",
    "2147483647d2000000000kh50000000",
    "1000d2000000000 reroll > 1 unlimited times",
};

START_TEST(any_long_work_can_be_cancelled) {
    parlor_function *function = function_of(lengthy[_i]);
    for (sampler_path path = PATH_PLAIN; path <= sampler_best_path(); path++) {
        watcher seen = {pthread_self(), .patience = 2};
        parlor_sampling sampling = sampling_of(8000000000, "cancel");
        sampling.threads = path == PATH_PLAIN ? 1 : 2;
        sampling.progress = (parlor_progress){watch, &seen};
        char *account = account_by_path(function, &sampling, path);
        ck_assert_str_eq(account, "cancelled");
        free(account);
    }
    parlor_function_free(function);
}
END_TEST

START_TEST(progress_moves_even_within_one_pool) {
    watcher seen = {pthread_self(), .patience = 1000};
    parlor_sampling sampling = sampling_of(1, "progress");
    sampling.progress = (parlor_progress){watch, &seen};
    parlor_sample *sample = sample_of("10000000d6kh10000", sampling);
    ck_assert_int_eq(parlor_sample_summary(sample).max, 60000);
    ck_assert_int_ge(seen.reports, 4);
    ck_assert(seen.done > 0.75 && seen.done < 1);
    parlor_sample_free(sample);
}
END_TEST

static parlor_sampling_cost cost_of(const char *text, uint64_t samples) {
    parlor_function *function = function_of(text);
    parlor_sampling_cost cost = parlor_function_sampling_cost(function, samples);
    parlor_function_free(function);
    return cost;
}

START_TEST(cost_counts_sure_dice_and_all_operations) {
    ck_assert_uint_eq(cost_of("3d6 + [1:4]", 1000).dice, 4000);
    ck_assert_uint_eq(cost_of("(2d4)d6!", 1000).dice, 4000);
    ck_assert_uint_eq(cost_of("2d6 reroll < 7 5 times", 1000).dice, 12000);
    ck_assert_uint_gt(cost_of("7", 1000).operations, 0);
    ck_assert_uint_gt(cost_of("1d6 ^ 2", 1000).operations, cost_of("1d6", 1000).operations);
    ck_assert_uint_gt(cost_of("99d6kh50", 1000).operations, cost_of("99d6", 1000).operations);
    parlor_sampling_cost vast = cost_of("2147483647d6", UINT64_MAX / 2);
    ck_assert(vast.dice == UINT64_MAX && vast.operations == UINT64_MAX);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_fixed_cost_is_refused_before_any_work, 0, COUNT_OF(foreseen));
    tcase_add_loop_test(tests, an_endless_clause_is_judged_when_rolled, 0, COUNT_OF(endless));
    tcase_add_loop_test(tests, outcomes_may_reach_their_limit_but_not_pass_it, 0, 2);
    tcase_add_test(tests, no_samples_is_a_bad_argument);
    tcase_add_loop_test(tests, any_long_work_can_be_cancelled, 0, COUNT_OF(lengthy));
    tcase_add_test(tests, progress_moves_even_within_one_pool);
    tcase_add_test(tests, cost_counts_sure_dice_and_all_operations);
}
