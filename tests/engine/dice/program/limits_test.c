/* No program gets past its steps, its memory or its caller's wish to stop. */
#include "running.h"
#include "support/suite.h"

#define DEEP "set \"maximum function depth\" to 10 ^ 15 "
#define OFTEN(body) "S: {1..2000} loop A over S { loop B over S { " body " } }"

static const parlor_running small = {20000000, 1 << 20, 1000};

static const struct {
    const char *program;
    bool suits_job;
} costly[] = {
    {OFTEN("X: A * B"), true},
    {OFTEN("loop C over S { loop E over S {} }"), false},
    {OFTEN("X: [sort {S, B}]"), false},
    {"function: f S:s { result: 1@S } output [f 18d10]", true},
    {"function: f S:s { result: 1@S } output [f 100d100]", false},
    {"output 20000d6 > 0", true},
    {"output 100000000d6", false},
    {"output (2 ^ 40)d1", false},
    {"output d1000000 > 1", true},
    {"output d(2 ^ 62)", false},
    {"output {-(2 ^ 62) * 2..2 ^ 62 - 1 + 2 ^ 62}", false},
    {"output {{1..4}:2 ^ 62 + 1}", false},
    {"set \"explode depth\" to 10 ^ 15 output [explode d0]", false},
};

START_TEST(too_much_work_is_refused_with_what_it_would_take) {
    parlor_program_cost cost;
    parlor_error error;
    ck_assert_int_eq(try_program(costly[_i].program, small, NULL, &cost, &error),
                     PARLOR_TOO_COSTLY);
    ck_assert(error.has_span && (cost.steps > small.max_steps || cost.bytes > small.max_bytes));
    ck_assert_int_eq(cost.steps <= PARLOR_DICE_JOB_STEPS && cost.bytes <= PARLOR_DICE_JOB_BYTES,
                     costly[_i].suits_job);
}
END_TEST

static const char *const endless[] = {
    DEEP "function: f { result: [f] } output [f]",
    DEEP "function: f S:s { loop N over S { result: [f 2d2] } } output [f 1]",
    "loop N over {0..10000} { output N }",
};

START_TEST(calls_and_outputs_have_limits_of_their_own) {
    parlor_program_cost cost;
    ck_assert_int_eq(try_program(endless[_i], CALL_LIMITS, NULL, &cost, NULL), PARLOR_TOO_COSTLY);
    ck_assert(cost.steps == UINT64_MAX);
}
END_TEST

START_TEST(a_limit_is_kept_to_the_step_and_the_outcome) {
    const char *text = "function: f S:s { result: S } output [f 7d10] output d1000";
    parlor_running limits = small;
    limits.max_steps = steps_of(text);
    ck_assert_int_eq(try_program(text, limits, NULL, NULL, NULL), PARLOR_OK);
    limits.max_steps--;
    ck_assert_int_eq(try_program(text, limits, NULL, NULL, NULL), PARLOR_TOO_COSTLY);
    ck_assert_int_eq(try_program("output d1001", small, NULL, NULL, NULL),
                     PARLOR_TOO_MANY_OUTCOMES);
}
END_TEST

/* The budget frees all at the end, so only this would show a value that is never dropped. */
START_TEST(a_long_loop_needs_no_more_memory_than_a_short_one) {
    const char *text =
        "function: f S:s N:n E:d { loop I over S { if I > 1 { result: {S, N} } } result: E } "
        "loop N over {1..1500} { P: 3d{1, 2, N} S: {P, 1..{1, 1}:{2}} "
        "X: [f P S N] + [f N (d2) P] - d2dP * !P / -P X: (P & S) + (S = S) + S@P + S@N + #(-2dP) "
        "X: [highest 2 of P and N] + [count S in P] + [P contains d2] + [explode P] + [sort P] "
        "X: [highest of S and P] + [maximum of S] + [reverse S] + [absolute P] + [middle 0 of P] }";
    parlor_running limits = CALL_LIMITS;
    limits.max_bytes = 100 << 10;
    ck_assert_int_eq(try_program(text, limits, NULL, NULL, NULL), PARLOR_OK);
}
END_TEST

static bool stop_at_half(void *context, double done) {
    double *last = context;
    ck_assert(done >= *last && done - *last < 0.1);
    *last = done;
    return done < 0.5;
}

static bool count_reports(void *context, double done) {
    (void)done;
    ++*(int *)context;
    return true;
}

START_TEST(loops_that_are_sure_to_be_too_long_are_refused_early) {
    int reports = 0;
    parlor_running limits = {PARLOR_DICE_CALL_STEPS, 1 << 20, 10, {count_reports, &reports}};
    ck_assert_int_eq(
        try_program(OFTEN("loop C over {1..999} { if C = B { X: A } }"), limits, NULL, NULL, NULL),
        PARLOR_TOO_COSTLY);
    ck_assert_int_lt(reports, 3);
}
END_TEST

/* Each has a first round that would be too long if the others were like it. */
static const char *const uneven[] = {
    "S: {1..9000} loop A over S { if A = 1 { loop B over S { loop C over {1..99} {} } } }",
    "S: {1..9000} loop A over S { if A > 1 {} else { loop B over S { loop C over {1..99} {} } } }",
    "S: {1..9000} loop A over S { loop B over S { loop C over {1..99} {} } S: {} }",
    "loop A over {1..9000} { loop B over {1..900000 * (A = 1)} {} }",
    "function: f S { loop A over S { loop B over {1..900000} {} result: 1 } } X: [f {1..9000}]",
};

START_TEST(loops_that_get_shorter_are_run) {
    ck_assert_uint_gt(steps_of(uneven[_i]), 4000000);
}
END_TEST

static const char *const steady[] = {
    "function: f S:s { result: 1@S } loop N over {1..4} { X: [f 12d{1..9, 9 + N}] }",
    OFTEN("X: A * B"),
};

START_TEST(progress_rises_steadily_and_can_stop_the_work) {
    double last = 0;
    parlor_running limits = {PARLOR_DICE_JOB_STEPS, 1 << 20, 10, {stop_at_half, &last}};
    ck_assert_int_eq(try_program(steady[_i], limits, NULL, NULL, NULL), PARLOR_CANCELLED);
    ck_assert(last >= 0.5);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, too_much_work_is_refused_with_what_it_would_take, 0,
                        COUNT_OF(costly));
    tcase_add_loop_test(tests, calls_and_outputs_have_limits_of_their_own, 0, COUNT_OF(endless));
    tcase_add_test(tests, a_limit_is_kept_to_the_step_and_the_outcome);
    tcase_add_test(tests, loops_that_are_sure_to_be_too_long_are_refused_early);
    tcase_add_loop_test(tests, loops_that_get_shorter_are_run, 0, COUNT_OF(uneven));
    tcase_add_test(tests, a_long_loop_needs_no_more_memory_than_a_short_one);
    tcase_add_loop_test(tests, progress_rises_steadily_and_can_stop_the_work, 0, COUNT_OF(steady));
}
