/* Text that is refused or warned of: where the fault is said to be, and what is offered instead. */
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "shortcuts/reading.h"
#include "support/suite.h"

static const struct {
    const char *text;
    parlor_span span;
    const char *says[3];
} refusals[] = {
    {"5d8d2", {3, 5}, {"`5d8dl2`", "`(5d8)d2`"}},
    {"5d8ro1d2", {6, 8}, {"`5d8ro1dl2`", "`(5d8ro1)d2`"}},
    {"5d8k2", {3, 5}, {"`5d8kh2`", "`5d8kl2`"}},
    {"5d8k>2", {3, 6}, {"`5d8kh1`"}},
    {"5d8r<=2", {3, 7}, {"`5d8ro<=2`", "`5d8rr<=2`"}},
    {"5d8r2", {3, 5}, {"`5d8ro2`", "`5d8rr2`"}},
    {"5d8r<4", {3, 6}, {"`5d8ro<=3`", "`5d8rr<=3`", "it is `<=` here"}},
    {"5d8r>6", {3, 6}, {"`5d8ro>=7`", "`5d8rr>=7`", "it is `>=` here"}},
    {"5d8r==2", {3, 7}, {"`5d8ro2`"}},
    {"5d8d%", {0, 3}, {"`(5d8)d6`"}},
    {"5d8dF", {0, 3}, {"`(5d8)d6`"}},
    {"5d8b2", {3, 5}, {"no clause `b`", "`kh`"}},
    {"5d8mi2", {3, 6}, {"no clause `mi`"}},
    {"5d8fire", {3, 7}, {"`[fire]`"}},
    {"4dFro<0", {5, 7}, {"`4dFro<=0`", "`4dF reroll < 0`"}},
    {"7d6 > 4", {4, 5}, {"`7d6 count > 4`", "it is `>=` here"}},
    {"7d6 >= {dc}", {4, 6}, {"`7d6 count >= {dc}`", "`(7d6) >= {dc}`"}},
    {"7dF >= -1", {4, 6}, {"`7dF count >= -1`"}},
    {"7d6 >= 2d12", {4, 6}, {"`7d6 count >= (…)`"}},
    {"2d4!={x}", {3, 5}, {"`2d4 explode = {x} unlimited times`"}},
    {"5d8rr<4", {5, 7}, {"`5d8rr<=4`", "`5d8rr<=3`"}},
    {"5d8!!>6", {5, 7}, {"`5d8!!>=6`", "`5d8!!>=7`"}},
    {"7d6 >= 5", {4, 6}, {"`7d6 count >= 5`", "`(7d6) >= 5`"}},
    {"7d6kh2[x]<5", {9, 10}, {"`7d6kh2 count < 5`", "`(7d6kh2[x]) < 5`"}},
    {"(7d6=5)", {4, 5}, {"`7d6 count = 5`", "`(7d6) == 5`"}},
    {"7d6cs>4", {3, 7}, {"`7d6 count > 4`", "`(7d6) > 4`"}},
    {"2d4!=4", {3, 5}, {"`2d4!4`", "`2d4 count != 4`", "`(2d4) != 4`"}},
    {"2d4! >= 4", {5, 7}, {"`(2d4!) >= 4`"}},
    {"1+d12>=9", {5, 7}, {"`(1+d12) >= 9`"}},
    {"-d12>=9", {4, 6}, {"`(-d12) >= 9`"}},
    {"d12<9", {3, 4}, {"`(d12) < 9`"}},
    {"d12ro1>=9", {6, 8}, {"`(d12ro1) >= 9`"}},
    {"4d6 count > 3 > 1", {14, 15}, {"`(4d6 count > 3) > 1`"}},
    {"6d6!kl2 + 1", {3, 4}, {"`6d6!!kl2`"}},
    {"6d6!>=5 count = 6", {3, 7}, {"`6d6!!>=5 count = 6`"}},
    {"6d6kl2!!", {6, 8}, {"before or after `kl2`"}},
    {"6d6dhdl", {5, 7}, {"long clauses"}},
    {"6d6ro1!!", {6, 8}, {"long clauses"}},
    {"6d6ro1 keep lowest", {7, 11}, {"do not mix"}},
    {"6d6 reroll = 1 kl", {15, 17}, {"do not mix"}},
    {"6d6kh 2", {6, 7}, {"`6d6kh2`"}},
    {"6d6kh{n}", {5, 6}, {"`keep highest {n}`"}},
    {"6d6ro", {3, 5}, {"`6d6ro1`"}},
    {"6d6ro<= 2", {5, 7}, {"no sign or space"}},
    {"6d6!!=6", {5, 6}, {"`6d6!!3`"}},
    {"d(2d4)!", {6, 7}, {"`d(2d4)!>=6`"}},
    {"2d4x3", {3, 5}, {"`2d4*3`", "`2d4!3`"}},
    {"9//4", {1, 3}, {"`floor(7/2)`"}},
    {"{d4,d6}kl", {0, 9}, {"`lowest(d4,d6)`"}},
    {"3d8-H", {3, 5}, {"`3d8dh1`"}},
    {"d6*0.5", {4, 6}, {"whole numbers"}},
    {"3(d4)", {1, 2}, {"`*`"}},
    {"d8!!p", {4, 5}, {"no form"}},
    {"(4d6)kh3", {5, 7}, {"right after dice"}},
    {"4d6[x]kh3", {3, 6}, {"label follows the whole term"}},
    {"d6[1st]", {2, 3}, {"starts with a letter"}},
    {"d6[fire", {2, 7}, {"never closed"}},
    {"d6#x", {2, 3}, {"white space before"}},
    {"max(1,2)d6", {0, 8}, {"`(max(1,2))d6`"}},
    {"2dfloor(7/2)", {2, 7}, {"brackets of its own"}},
    {"max(2d20)", {0, 9}, {"two or more"}},
    {"floor(d6/2+1)", {0, 13}, {"outermost"}},
    {"round(d6/2)", {0, 5}, {"`floor`"}},
    {"1<2<=3", {3, 5}, {"do not chain"}},
    {"1=1", {1, 2}, {"`==`"}},
    {"3d6 keep lowest explode = 6", {16, 27}, {"Put `explode = 6` before `keep lowest`"}},
    {"3d6 explode = 6 reroll = 1", {16, 26}, {"Put `reroll = 1` before"}},
    {"3d6 count = 6 drop lowest", {14, 25}, {"Put `drop lowest` before"}},
    {"3d6 explode = 6 explode = 1", {16, 27}, {"one `explode`"}},
    {"3d6 count = 6 count = 1", {14, 23}, {"one `count`"}},
    {"3d6 reroll 1", {11, 12}, {"a test"}},
    {"3d6 reroll = 1 2", {16, 16}, {"`times`"}},
    {"3d6 drop lowset", {9, 15}, {"Did you mean `lowest`?"}},
    {"3d6 drop lowest 1d2", {17, 19}, {"bracket"}},
    {"3d- 1", {2, 3}, {"size of the die"}},
    {"3d[]", {3, 4}, {"a face"}},
    {"d6 × ( 1 − é", {11, 12}, {"`{é}`"}},
    {"2 * (d6", {4, 5}, {"never closed"}},
    {" # only this", {1, 1}, {"is empty"}},
    {"{ }", {0, 3}, {"empty"}},
    {"{a\x07}", {2, 3}, {"control character"}},
    {"{a{b}", {0, 2}, {"never closed"}},
    {"é\xFF", {1, 2}, {"UTF-8"}},
    {"{n}, { n }: 1", {5, 10}, {"repeated"}},
    {"{n}: {n}@(1)", {5, 8}, {"already a parameter"}},
    {"{n}@(1)+{n}@(2)", {8, 11}, {"already bound"}},
    {"{n}+{n}@(2)", {0, 3}, {"before it is bound"}},
    {"{n}@({n})", {5, 8}, {"inside its own binding"}},
};

static parlor_error refusal_of(const char *text) {
    parlor_expression *expression = NULL;
    parlor_error error = {0};
    ck_assert_msg(parlor_expression_parse(text, NULL, &expression, &error) == PARLOR_BAD_EXPRESSION,
                  "%.200s was not refused", text);
    ck_assert(error.has_span);
    return error;
}

START_TEST(a_refusal_shows_the_place_and_the_mend) {
    parlor_error error = refusal_of(refusals[_i].text);
    ck_assert_msg(
        error.span.start == refusals[_i].span.start && error.span.end == refusals[_i].span.end,
        "%s: %zu to %zu: %s", refusals[_i].text, error.span.start, error.span.end, error.message);
    for (size_t i = 0; i < COUNT_OF(refusals[_i].says) && refusals[_i].says[i]; i++) {
        ck_assert_msg(strstr(error.message, refusals[_i].says[i]), "%s: %s", refusals[_i].text,
                      error.message);
    }
}
END_TEST

/* An offer is quoted after "Write", and is whole if it holds a die and leaves nothing out. */
START_TEST(what_is_offered_is_not_refused_in_turn) {
    regex_t die;
    ck_assert_int_eq(regcomp(&die, "^[^a-ce-z]*d[0-9F(]", REG_NOSUB), 0);
    int offers = 0;
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        parlor_error error = refusal_of(refusals[i].text);
        char *rest = strcasestr(error.message, "write");
        while (rest && strsep(&rest, "`") && rest) {
            const char *offer = strsep(&rest, "`");
            if (regexec(&die, offer, 0, NULL, 0) == 0 && !strstr(offer, "…")) {
                parlor_expression_free(expression_of(offer));
                offers++;
            }
        }
    }
    ck_assert_int_ge(offers, 60);
    regfree(&die);
}
END_TEST

START_TEST(long_quotations_leave_room_for_the_advice) {
    char *text =
        repeated("9", "d6!=99999999999999999999999999999999999999999999999999999", "9", 200);
    ck_assert_ptr_nonnull(strstr(refusal_of(text).message, "to test the total."));
    free(text);
}
END_TEST

static const char *const nestings[][2] = {
    {"(", ")"}, {"-", ""}, {"1^", ""}, {"[1:", "]"}, {"min(1,", ")"}, {"d(", ")"},
};

START_TEST(nesting_stops_at_its_limit) {
    char *deepest =
        repeated(nestings[_i][0], "1", nestings[_i][1], PARLOR_EXPRESSION_DEFAULT_DEPTH);
    char *too_deep =
        repeated(nestings[_i][0], "1", nestings[_i][1], PARLOR_EXPRESSION_DEFAULT_DEPTH + 1);
    ck_assert_int_eq(result_of(deepest, 0), 1);
    ck_assert_ptr_nonnull(strstr(refusal_of(too_deep).message, "more than 64 deep"));
    free(deepest);
    free(too_deep);
}
END_TEST

START_TEST(length_stops_at_its_limit) {
    char *longest = repeated("1+", "10", "", 2047);
    char *too_long = repeated("1+", "1", "", 2048);
    ck_assert_int_eq(result_of(longest, 0), 2057);
    ck_assert_uint_eq(refusal_of(too_long).span.start, PARLOR_EXPRESSION_DEFAULT_BYTES);

    parlor_expression *expression = NULL;
    ck_assert_int_eq(parlor_expression_parse(too_long, &(parlor_expression_limits){.bytes = 5000},
                                             &expression, NULL),
                     PARLOR_OK);
    parlor_expression_free(expression);
    free(longest);
    free(too_long);
}
END_TEST

static const struct {
    const char *text;
    const char *code; /* or NULL if there is no warning */
    parlor_span span;
} slips[] = {
    {"2d−4", "negative_size", {2, 4}},
    {"3 # 2d8", "dice_in_comment", {2, 7}},
    {"1+2147483648", "clamped_literal", {2, 12}},
    {"-2147483649", "clamped_literal", {0, 11}},
    {"d[1, -3000000000]", "clamped_literal", {5, 16}},
    {"d6/0", "division_by_zero", {3, 4}},
    {"d6 % 0", "division_by_zero", {5, 6}},
    {"ceil(d6/0)", "division_by_zero", {8, 9}},
    {"2d(-4)"},
    {"d20 # then 2d8"},
    {"3 # and 2 odd4s"},
    {"-2147483648"},
    {"0/d6"},
};

START_TEST(a_likely_slip_is_warned_of) {
    parlor_expression *expression = expression_of(slips[_i].text);
    const parlor_warning *warning = parlor_expression_warning(expression, 0);
    ck_assert_pstr_eq(warning ? warning->code : NULL, slips[_i].code);
    if (warning) {
        ck_assert_uint_eq(warning->span.start, slips[_i].span.start);
        ck_assert_uint_eq(warning->span.end, slips[_i].span.end);
    }
    ck_assert_ptr_null(parlor_expression_warning(expression, 1));
    parlor_expression_free(expression);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_refusal_shows_the_place_and_the_mend, 0, COUNT_OF(refusals));
    tcase_add_test(tests, what_is_offered_is_not_refused_in_turn);
    tcase_add_test(tests, long_quotations_leave_room_for_the_advice);
    tcase_add_loop_test(tests, nesting_stops_at_its_limit, 0, COUNT_OF(nestings));
    tcase_add_test(tests, length_stops_at_its_limit);
    tcase_add_loop_test(tests, a_likely_slip_is_warned_of, 0, COUNT_OF(slips));
}
