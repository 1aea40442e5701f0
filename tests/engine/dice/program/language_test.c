/* What the language means. Each expected output is a sequence of equally likely values. */
#include <math.h>
#include <stdio.h>

#include "running.h"
#include "support/suite.h"

#define LOWEST_FIRST "set \"position order\" to \"lowest first\" "

static const char *const values[][2] = {
    {"9 - 2 - 3 * 2 + 8 / 3", "3"},
    {"(0 - 9) / 4 * 10 + 9 / 0", "-20"},
    {"-3 ^ 2 + 2 ^ 2 ^ 3 + 5 ^ -1 + (-1) ^ -3", "72"},
    {"5 | 0 & 0", "0"},
    {"9 > 5 > 2", "0"},
    {"(1 != 2) + (2 <= 2) + (3 >= 4) + !6 + !!6", "3"},
    {"3037000499 * 3037000499", "9223372030926249001"},
    {"d3 * d2", "1, 2:2, 3, 4, 6"},
    {"d2 - 2d2", "-3, -2:3, -1:3, 0"},
    {"7 / (d3 - 2)", "-7, 0, 7"},
    {"d4 > d2", "0:3, 1:5"},
    {"(d2 - 1) & (d3 - 1)", "0:2, 1"},
    {"!(d4 - 1)", "0:3, 1"},
    {"d-2 + d0 + 0d9", "-2, -1"},
    {"-2d2", "-4, -3:2, -2"},
    {"d2d2", "1:2, 2:3, 3:2, 4"},
    {"{1, 1}d{0, 5}", "0, 5:2, 10"},
    {"#(5d6) * 100 + #(d(3d6)) * 10 + #(2d(3d6))", "532"},
    {"#25d1 + #{7..9:2} + #-100", "11"},
    {"{4..2, 1:0, 2:-1, {3, 8}:2, 2d2}", "2, 3:3, 4, 8:2"},
    {"{5, 6} * {1, 1} - {}", "22"},
    {"({2, 7, 7} = 7) * 10 + (3 > {2, 7, 7})", "21"},
    {"({2, 1} > {1, 9}) * 10 + ({2} = {2, 0})", "10"},
    {"{1, 1} < d4", "0, 1"},
    {"{3, 1, 1, 0, 9}@{100, 20, 3}", "203"},
    {"1@805 * 10 + 3@-805 + 4@805", "75"},
    {"{2, 2, 3}@2d2", "2:3, 4"},
    {"d{} + d2", "1, 2"},
    {"3 - d{}", "3"},
    {"d{} - d{}", ""},
    {"d{} * 3", ""},
    {"#(4d{}) * 10 + #(d2d{})", "1"},
    {"[explode d2]", "1:4, 3:2, 5, 6"},
    {"[absolute d3 - 3]", "0, 1, 2"},
    {"[maximum of 4d{-9, -2}] + [maximum of d{}]", "-8"},
    {"[count {2, 2, 3} in {2, 3, 4}] * 10 + [{2, 3} contains 4]", "30"},
    {"[2d2 contains 1]", "0, 1:3"},
    {"[highest of {1, 1} and d3]", "2:2, 3"},
    {"[highest 2 of 1 and 5 and d{0, 9}]", "6, 14"},
    {"[middle 1 of 2d2]", "1, 2:3"},
    {"1@[sort {4, 8, 6}] * 10 + 1@[reverse {4, 8, 6}]", "86"},
};

START_TEST(values_are_as_the_language_says) {
    char text[256];
    char expected[256];
    snprintf(text, sizeof text, "output %s", values[_i][0]);
    snprintf(expected, sizeof expected, "output {%s}", values[_i][1]);
    assert_same_outputs(text, expected);
}
END_TEST

static const char *const programs[][2] = {
    {"X: d2 output X - X", "output {-1, 0, 0, 1}"},
    {"loop N over {1..5} { if N = 1 { output 10 } else if N < 3 { output 20 } "
     "else if N = 3 { } else { if N = 5 { output 50 } } } output N",
     "output 10 output 20 output 50 output 5"},
    {"S: {3, 4} loop N over S { S: {N, S} } output S", "output {3, 3, 4, 4}"},
    {LOWEST_FIRST "output 1@2d2 output 1@805 output 1@[sort {4, 2}] output [highest 1 of 2d2]",
     "output {1:3, 2} output 5 output 2 output {1, 2:3}"},
    {"loop N over {1, 2} { output {1@35} " LOWEST_FIRST "}", "output 3 output 5"},
    {"set \"explode depth\" to 1 output [explode d2]", "output {1, 1, 3, 4}"},
    {"function: kinds A B:n C:s E:d { result: #A * 1000 + B * 100 + #C * 10 + #E } "
     "output [kinds {1, 1, 1} {2, 3} 777 {4, 4}]",
     "output 3511"},
    {"function: if N:n loop { result: {N, N} } output [if 3 loop] output [if d2 loop]",
     "output 3 output {2, 4}"},
    {"function: big N:n { if N > 2 { result: N * d2 } } output [big d4] output [big 1]",
     "output {3, 6, 4, 8} output {}"},
    {"function: f N:n N:n { result: N } output [f 1 (d6)] output [f 1 (d{})]",
     "output 1 output {}"},
    {"function: f N:n M:n { M: M + 1 result: M } output [f (d3) 5]", "output 6"},
    {"function: first S:s { loop N over S { loop M over S { result: N } } } "
     "loop K over {1, 2} { output [first 2d2] * K }",
     "output {1, 2:3} output {2, 4:3}"},
    {"function: f { X: X + 1 result: X } function: g X:n { result: [f] * 10 + X } X: 7 "
     "output [g 2] output X",
     "output 32 output 7"},
    /* The order of rolls shows in a name that persists. */
    {"function: f A:n B:n { T: T * 100 + A * 10 + B result: T } T: 0 output [f (d2) (d2)]",
     "output {11, 1121, 112112, 11211222}"},
    {"function: f S:s { T: {T, S} result: #T * 100 + 1@T * 10 + #T@T } T: {} output [f 2d2]",
     "output {222, 421:2, 621}"},
    {"function: f S:s { OLD: NEW NEW: S result: 1@OLD * 10 + 1@NEW } NEW: {0} " LOWEST_FIRST
     "output [f 2d2]",
     "output {1, 11:2, 12}"},
    {"function: deep { result: 1 + [deep] } output [deep] "
     "set \"maximum function depth\" to 50000 output [deep]",
     "output 10 output 50000"},
    {"function: f { result: [absolute -3] } set \"maximum function depth\" to 1 output [f]",
     "output {}"},
    {"\xEF\xBB\xBFoutput\xC2\xA0 7 − 2 × 2 ≥ 3 named “x”\r\n\\ \" \\output{1. .2,3…4,}",
     "output 1 output d4"},
    {"output 9 ÷ 2 — （1 ＋ 1）", "output 2"},
};

START_TEST(statements_do_as_the_language_says) {
    assert_same_outputs(programs[_i][0], programs[_i][1]);
}
END_TEST

START_TEST(outputs_have_names) {
    parlor_results *results =
        results_of("N: -4 P: 3d8 F: d{2..4} U: d{1, 1, 2} S: {1} output 1 output 1 named \"\" "
                   "output 1 named \"[N][P] [F] [U] [S] [n] [] [[N]] “é”\" output 1");
    static const char *const names[] = {"output 1", "", "-43d8 d{2..4} d{?} {?} [n] [] [-4] “é”",
                                        "output 4"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ck_assert_str_eq(parlor_results_output(results, i)->name, names[i]);
    }
    parlor_results_free(results);
}
END_TEST

START_TEST(summaries_hold_far_from_zero_and_at_exact_ties) {
    parlor_results *results = results_of("output d1000 + 4 * 10 ^ 18 output 7d6 - 7d6");
    const parlor_output *far = parlor_results_output(results, 0);
    assert_close(far->mean, 4e18, "mean");
    assert_close(far->stddev, sqrt((1e6 - 1) / 12), "stddev");
    for (int i = 0; i <= 1000; i++) {
        ck_assert_int_eq(parlor_output_quantile(far, i / 1000.0) - INT64_C(4000000000000000000),
                         i ? i : 1);
    }
    ck_assert(parlor_results_output(results, 1)->mean == 0);
    parlor_results_free(results);
}
END_TEST

static const struct {
    const char *program;
    const char *code;
    size_t start;
} warnings[] = {
    {"output 1 + 4 / 0 output 5 / 0", "division_by_zero", 11},
    {"output d6 / (d2 - 1)", "division_by_zero", 7},
    {"function: f { result: [f] } output [f]", "depth_reached", 22},
    {"X: 1", "no_output", 0},
    {"output 0 / d{-1, 1} if 0 { output 1 / 0 }"},
    {"function: f N:n { if N { result: [f N - 1] } result: 0 } output [f 9]"},
};

START_TEST(a_warning_comes_once_at_its_first_place) {
    parlor_results *results = results_of(warnings[_i].program);
    const parlor_warning *first = parlor_results_warning(results, 0);
    ck_assert_pstr_eq(first ? first->code : NULL, warnings[_i].code);
    ck_assert_uint_eq(first ? first->span.start : 0, warnings[_i].start);
    ck_assert_ptr_null(parlor_results_warning(results, 1));
    parlor_results_free(results);
}
END_TEST

START_TEST(a_program_is_told_from_an_expression) {
    static const char *const are[] = {"output 2d6", "\\ a \\ X: 3\noutput X $", "function: f {}",
                                      "loop N over {1} { output N }"};
    static const char *const are_not[] = {"2d6 +", "d6 + {output} $", "{max output} + [output] ?",
                                          "{function}: 2d"};
    for (size_t i = 0; i < COUNT_OF(are); i++) {
        ck_assert_msg(parlor_text_is_program(are[i]), "%s", are[i]);
        ck_assert_msg(!parlor_text_is_program(are_not[i]), "%s", are_not[i]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, values_are_as_the_language_says, 0, COUNT_OF(values));
    tcase_add_loop_test(tests, statements_do_as_the_language_says, 0, COUNT_OF(programs));
    tcase_add_test(tests, outputs_have_names);
    tcase_add_test(tests, summaries_hold_far_from_zero_and_at_exact_ties);
    tcase_add_loop_test(tests, a_warning_comes_once_at_its_first_place, 0, COUNT_OF(warnings));
    tcase_add_test(tests, a_program_is_told_from_an_expression);
}
