/* A mistake is refused at its place, with what to write. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "running.h"
#include "shortcuts/reading.h"
#include "support/suite.h"

/* The text before the place, the place, the text after it, and part of the message. */
static const char *const mistakes[][4] = {
    {"", "3", "d6", "Put `output`"},
    {"output 2", "D", "6", "small `d`"},
    {"output ", "D", "", "small `d`"},
    {"output D", "20", "", "small `d`"},
    {"output 4d", "F", "", "`4d{-1..1}`"},
    {"", "`", "output 1`", "backticks"},
    {"output 2 &", "gt", "; 1", "`>` for `&gt;`"},
    {"", "https", "://example.com/program/1", "paste the program"},
    {"output ", "max", "(1, 2)", "[highest of A and B]"},
    {"loop N over 1", "..", "5 {}", "in braces, as in `{1..5}`"},
    {"", "Output", " 2d6", "Write `output`, in lower case"},
    {"", "ouput", " 2d6", "Did you mean `output`?"},
    {"output", ":", " 2d6", "without a colon"},
    {"output 4d6", "kh", "3", "[highest 3 of 4d6]"},
    {"output d6", "!", "", "[explode d6]"},
    {"output 7 ", "%", " 2", "remainder"},
    {"output 1", ".", "5", "whole"},
    {"output 1 =", "=", " 1", "only once"},
    {"output 1 =", ">", " 1", "`>=`"},
    {"output 1 ", "\"one\"", "", "named"},
    {"output 1 named ", "\"", "one", "never ends"},
    {"output 1 ", "\\", " one", "never ends"},
    {"output 1 /", "/", " one", "backslashes"},
    {"output ", "9223372036854775808", "", "too large"},
    {"output ", "legacy", " \"3d6\"", "older notation"},
    {"output 1 ", "\a", "", "U+0007"},
    {"output ", "(", "1 + (2) output 3", "Add its `)`"},
    {"output ", "[", "absolute 1", "Add its `]`"},
    {"if 1 ", "{", " if 2 { output {1} }", "Add its `}`"},
    {"output 1 ", "+", "", "ends too soon"},
    {"output 1", ")", "", "closes nothing"},
    {"X ", "=", " 3", "`X: 5`"},
    {"", "X2", ": 3", "only capitals"},
    {"loop N ", "in", " {1} {}", "loop N over"},
    {"function: f N:", "x", " {}", "not a type"},
    {"function: f { ", "return", " 1 }", "`result: X`"},
    {"function: f { result: 1 ", "result", ": 2 }", "ends its block"},
    {"function: f { if 1 { ", "output", " 1 } }", "inside a function"},
    {"if 1 { ", "result", ": 1 }", "belongs inside a function"},
    {"set ", "\"depth\"", " to 3", "\"explode depth\""},
    {"set \"position order\" to ", "1", "", "\"lowest first\""},
    {"set \"explode depth\" to ", "1 - 1", "", "1 or more"},
    {"ARMOUR: 1 output ", "ARMOR", "", "Did you mean `ARMOUR`?"},
    {"output 1 named \"[", "X", "]\"", "has no value"},
    {"output ", "[hihgest 1 of 2d6]", "", "nearest is [highest ? of ?]"},
    {"output ", "[d6 + 1]", "", "round ones"},
    {"output [", "M", "iddle 1 of 3d6]", "lower case"},
    {"output d4", ",", " d6", "starts afresh"},
    {"output ", "[f]", " function: f {}", "not defined yet"},
    {"if ", "d6 > 3", " {}", "`N:n`"},
    {"if ", "{1}", " {}", "a sequence"},
    {"loop N over ", "3", " {}", "`{1..5}`"},
    {"output {", "1..d4", "}", "end of a range"},
    {"output ", "d2@3d6", "", "position"},
};

START_TEST(a_mistake_is_marked_in_place) {
    const char *const *mistake = mistakes[_i];
    char text[256];
    snprintf(text, sizeof text, "\\é\r\n\r\\\n%s%s%s", mistake[0], mistake[1], mistake[2]);
    parlor_error error;
    ck_assert_int_eq(try_program(text, CALL_LIMITS, NULL, NULL, &error), PARLOR_BAD_PROGRAM);
    ck_assert_msg(strstr(error.message, mistake[3]), "%s: %s", text, error.message);
    ck_assert_uint_eq(error.span.start, 7 + strlen(mistake[0]));
    ck_assert_uint_eq(error.span.end - error.span.start, strlen(mistake[1]));
    ck_assert_uint_eq(parlor_text_line(text, error.span), 4);
}
END_TEST

static const char *const overflows[] = {
    "3 ^ 40",
    "0 ^ d{-1, 1}",
    "-(-BIG - BIG)",
    "[absolute -BIG - BIG]",
    "(-BIG - BIG) / -1",
    "d{1, BIG} + d{1, BIG}",
    "d{1, BIG} - d{1, -BIG}",
    "d3 * BIG",
    "2d{0, 1, BIG}",
    "[highest 2 of 3d{0, BIG}]",
    "[explode d{0, BIG}]",
    "[maximum of 2d{BIG}]",
    "{1, 1}@{BIG}",
    "{BIG, BIG} > d6",
};

START_TEST(a_number_past_64_bits_is_refused) {
    char text[256];
    snprintf(text, sizeof text, "BIG: 2 ^ 62 output %s", overflows[_i]);
    ck_assert_int_eq(try_program(text, CALL_LIMITS, NULL, NULL, NULL), PARLOR_OVERFLOW);
}
END_TEST

START_TEST(the_ends_of_the_range_are_reached) {
    assert_same_outputs("MAX: 2 ^ 62 - 1 + 2 ^ 62 MIN: -MAX - 1 output d{-2, -1} - d{MIN, -1} "
                        "output d{MIN, MAX} + d{0} output {MAX, MAX, MIN} + 0 output (-2) ^ 63",
                        "MAX: 9223372036854775807 output {MAX - 1, MAX, -1, 0} "
                        "output {-MAX - 1, MAX} output MAX - 1 output -MAX - 1");
}
END_TEST

static parlor_status status_of_repeats(const char *before, const char *middle, const char *after,
                                       size_t times) {
    char *inner = repeated(before, middle, after, times);
    char *text = repeated("output ", inner, "", 1);
    parlor_status status = try_program(text, CALL_LIMITS, NULL, NULL, NULL);
    free(inner);
    free(text);
    return status;
}

START_TEST(a_text_may_be_long_but_not_deep) {
    ck_assert_int_eq(status_of_repeats("{", "1", "}", 500), PARLOR_OK);
    ck_assert_int_eq(status_of_repeats("(", "1", ")", 5000), PARLOR_BAD_PROGRAM);
    ck_assert_int_eq(status_of_repeats("", "1 if 0 {}", " else if 0 {}", 5000), PARLOR_OK);
    ck_assert_int_eq(status_of_repeats("", "1", "+1", 32764), PARLOR_OK);
    ck_assert_int_eq(status_of_repeats("", "11", "+1", 32764), PARLOR_BAD_PROGRAM);
    ck_assert_int_eq(status_of_repeats("", "1 named \"\xFF\"", "", 0), PARLOR_BAD_PROGRAM);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_mistake_is_marked_in_place, 0, COUNT_OF(mistakes));
    tcase_add_loop_test(tests, a_number_past_64_bits_is_refused, 0, COUNT_OF(overflows));
    tcase_add_test(tests, the_ends_of_the_range_are_reached);
    tcase_add_test(tests, a_text_may_be_long_but_not_deep);
}
