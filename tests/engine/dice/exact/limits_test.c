/* What the planner admits and refuses, and stopping a build. */
#include <stdlib.h>

#include "common/buffer.h"
#include "solving.h"
#include "support/suite.h"

static parlor_plan plan_of(const char *text, bool weights) {
    parlor_function *function = function_of(text);
    parlor_plan plan;
    ck_assert_int_eq(
        parlor_function_plan(function, &(parlor_solving){.weights = weights}, &plan, NULL),
        PARLOR_OK);
    parlor_function_free(function);
    return plan;
}

static const char *const affordable[] = {
    "1000d6",
    "100d100",
    "1000d20",
    "100d100kh50",
    "100d100dl1",
    "100d100kl90",
    "1000d6dl1",
    "1000d6kh500",
    "10000d20kh3",
    "100d20 drop lowest 10 drop highest 10",
    "100d100 keep highest 51 keep lowest 1",
    "1000d10 count >= 8",
    "200d10 reroll = 1 explode = 10 10 times keep highest 100 count >= 8",
    "100d6 explode = 6 20 times",
    "100d10 explode >= 8 5 times",
    "20d10 explode = 10 10 times keep highest 10",
    "100d10 explode = 10 5 times keep highest 50",
    "(1d100)d(1d20)",
    "(10d6)d(2d6) keep highest (1d6)",
    "(100d6 count >= 3)d6 count >= 4",
    "(100d100) > (100d100)",
    "1d100 * 1d100 * 1d10",
    "1d100000",
};

START_TEST(large_but_plausible_expressions_fit_a_call) {
    parlor_plan plan = plan_of(affordable[_i], true);
    ck_assert_msg(plan.steps <= PARLOR_DICE_CALL_STEPS && plan.bytes <= PARLOR_DICE_CALL_BYTES,
                  "%s: %g steps, %g bytes", affordable[_i], (double)plan.steps, (double)plan.bytes);
}
END_TEST

/* All the hits come first and then all the critical hits, so that every binding overlaps. */
START_TEST(attacks_are_split_one_at_a_time) {
    buffer apart = {0};
    buffer together = {0};
    for (int i = 0; i < 20; i++) {
        buffer_printf(&apart, "({a%d}@(2d20kh) + 7 >= 15) * (2d6ro<=2 + 4) + ", i);
        buffer_printf(&together,
                      "(({a%d}@(2d20kh) >= 8) * (2d6ro<=2 + 4) + (2 * floor({a%d} / 20))d6) + ", i,
                      i);
    }
    for (int i = 0; i < 20; i++) {
        buffer_printf(&apart, "({a%d} == 20) * 2d6 + ", i);
    }
    buffer_add(&apart, "0");
    buffer_add(&together, "0");
    ck_assert_uint_lt(plan_of(apart.text, true).steps, PARLOR_DICE_CALL_STEPS / 100);
    assert_same_odds(apart.text, together.text);
    buffer_free(&apart);
    buffer_free(&together);
}
END_TEST

static const struct {
    const char *text;
    parlor_status status;
} refusals[] = {
    {"1d6!", PARLOR_UNBOUNDED},
    {"1d6 explode = 7 unlimited times", PARLOR_UNBOUNDED},
    {"9999999d999999999!", PARLOR_UNBOUNDED},
    {"1d1!", PARLOR_NEVER_ENDS},
    {"1d6! + 1d1rr1", PARLOR_NEVER_ENDS},
    {"0 * 1d(1d20)rr1", PARLOR_NEVER_ENDS},
    {"(1d2 - 1)d6 reroll < 7 unlimited times keep highest 0", PARLOR_NEVER_ENDS},
    {"turns(d6 >= 6, 1)", PARLOR_UNBOUNDED},
    {"turns(d6 - 2, 9)", PARLOR_NEVER_ENDS},
    {"1000 / (40d6 - 40)", PARLOR_DIVISION_BY_ZERO},
    {"2147483408 + 40d6", PARLOR_OVERFLOW},
    {"1d100001", PARLOR_TOO_MANY_OUTCOMES},
    {"1d2000000000 + 1", PARLOR_TOO_MANY_OUTCOMES},
    {"[-2147483648:2147483647]", PARLOR_TOO_MANY_OUTCOMES},
    {"1d700 * 1d700", PARLOR_TOO_MANY_OUTCOMES},
    {"9999999d999999999", PARLOR_TOO_COSTLY},
    {"100000000d6kh10000", PARLOR_TOO_COSTLY},
    {"2147483647d2kh1", PARLOR_TOO_COSTLY},
    {"1d2000000000 % 2", PARLOR_TOO_COSTLY},
    {"1d6 reroll = 1 2147483647 times", PARLOR_TOO_COSTLY},
    {"1d1 explode = 1 2147483647 times", PARLOR_TOO_COSTLY},
    {"(((9d9)d9)d9)d9", PARLOR_TOO_COSTLY},
};

START_TEST(a_refusal_says_why) {
    parlor_error error = refusal_of(refusals[_i].text, &call_limits);
    ck_assert_msg(error.status == refusals[_i].status, "%s: %s", refusals[_i].text, error.message);
    ck_assert(error.has_span ==
              (error.status != PARLOR_TOO_COSTLY && error.status != PARLOR_TOO_MANY_OUTCOMES));
}
END_TEST

START_TEST(limits_are_those_of_the_plan) {
    parlor_plan plan = plan_of("100d6", false);
    ck_assert_uint_eq(plan.max_outcomes, 501);
    const parlor_solving too_tight[] = {
        {plan.steps - 1, plan.bytes, 501},
        {plan.steps, plan.bytes - 1, 501},
        {plan.steps, plan.bytes, 501, .weights = true},
    };
    ck_assert_int_eq(refusal_of("100d6", &too_tight[_i]).status, PARLOR_TOO_COSTLY);
}
END_TEST

START_TEST(no_limit_admits_what_no_machine_could_hold) {
    parlor_solving unlimited = {UINT64_MAX, UINT64_MAX, SIZE_MAX};
    ck_assert_int_eq(refusal_of("2000000000d1000", &unlimited).status, PARLOR_TOO_COSTLY);
    ck_assert_int_eq(refusal_of("[-2147483648:2147483647]", &unlimited).status, PARLOR_TOO_COSTLY);
}
END_TEST

/* Each is repeated up to the longest text, with its number in place of every %d. */
static const struct {
    const char *format;
    bool affordable;
} long_runs[] = {
    {"d2+", true},
    {"d2*", false},
    {"d2-", true},
    {"{%d}@(d4)*{%d}-", true},
    {"2147483647-2147483647-{%d}@(d4)*{%d}+", true},
    {"(d99)d99 drop lowest(d9)*", false},
};

static char *longest_run_of(const char *format) {
    buffer text = {0};
    for (int i = 0; text.length < PARLOR_EXPRESSION_DEFAULT_BYTES - 40; i++) {
        for (const char *at = format; *at; at++) {
            if (*at == '%') {
                buffer_printf(&text, "%d", i);
                at++;
            } else {
                buffer_add_char(&text, *at);
            }
        }
    }
    buffer_add(&text, "1");
    return buffer_take(&text);
}

START_TEST(the_longest_expressions_are_solved_or_refused) {
    char *text = longest_run_of(long_runs[_i].format);
    if (long_runs[_i].affordable) {
        parlor_distribution_free(solved(text));
    } else {
        ck_assert_int_eq(refusal_of(text, &call_limits).status, PARLOR_TOO_COSTLY);
    }
    free(text);
}
END_TEST

typedef struct watcher {
    int reports;
    int stop_at;
    double done;
} watcher;

static bool watch(void *context, double done) {
    watcher *seen = context;
    ck_assert(done >= seen->done && done <= 1);
    seen->done = done;
    return ++seen->reports != seen->stop_at;
}

/* One for each method. */
static const char *const long_work[] = {
    "3000d6",
    "60d30kh30",
    "60d30dl3",
    "40d20 drop lowest 5 drop highest 5",
    "1d1000 * 1d1000 % 7",
    "(1d50)d(1d20) - 5",
    "1d6 explode >= 4 200 times",
    "{a}@(1d300) * {b}@(1d100) % ({a} + {b})",
};

START_TEST(a_build_reports_progress_and_stops_when_told) {
    watcher whole = {0};
    parlor_solving solving = call_limits;
    solving.progress = (parlor_progress){watch, &whole};
    parlor_function *function = function_of(long_work[_i]);
    parlor_distribution *distribution = NULL;
    ck_assert_int_eq(parlor_function_solve(function, &solving, &distribution, NULL), PARLOR_OK);
    parlor_distribution_free(distribution);
    parlor_function_free(function);
    ck_assert_int_ge(whole.reports, 3);
    ck_assert_double_gt(whole.done, 0.1);

    for (int stop_at = 1; stop_at <= whole.reports; stop_at *= 2) {
        watcher stopped = {.stop_at = stop_at};
        solving.progress.context = &stopped;
        ck_assert_int_eq(refusal_of(long_work[_i], &solving).status, PARLOR_CANCELLED);
        ck_assert_int_eq(stopped.reports, stop_at);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, large_but_plausible_expressions_fit_a_call, 0, COUNT_OF(affordable));
    tcase_add_test(tests, attacks_are_split_one_at_a_time);
    tcase_add_loop_test(tests, a_refusal_says_why, 0, COUNT_OF(refusals));
    tcase_add_loop_test(tests, limits_are_those_of_the_plan, 0, 3);
    tcase_add_test(tests, no_limit_admits_what_no_machine_could_hold);
    tcase_add_loop_test(tests, the_longest_expressions_are_solved_or_refused, 0,
                        COUNT_OF(long_runs));
    tcase_add_loop_test(tests, a_build_reports_progress_and_stops_when_told, 0,
                        COUNT_OF(long_work));
}
