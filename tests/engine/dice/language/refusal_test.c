/* Text that is refused or warned of: where the fault is said to be, and what is offered instead. */
#include <regex.h>
#include <stdio.h>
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
    {"5d8k>2", {3, 6}, {"`5d8 keep > 2`"}},
    {"5d8r<=2", {3, 7}, {"`5d8ro<=2`", "`5d8rr<=2`"}},
    {"5d8r2", {3, 5}, {"`5d8ro2`", "`5d8rr2`"}},
    {"5d8r<4", {3, 6}, {"`5d8ro<=3`", "`5d8rr<=3`", "it is `<=` here"}},
    {"5d8r>6", {3, 6}, {"`5d8ro>=7`", "`5d8rr>=7`", "it is `>=` here"}},
    {"5d8r==2", {3, 7}, {"`5d8ro2`"}},
    {"5d8d%", {0, 3}, {"`(5d8)d%`"}},
    {"5d8dF", {0, 3}, {"`(5d8)dF`"}},
    {"5d8b2", {3, 5}, {"no clause `b`", "`kh`"}},
    {"5d8mi2", {3, 6}, {"`5d8min2`"}},
    {"5d8fire", {3, 7}, {"`5d8[fire]`"}},
    {"4dFro<0", {5, 7}, {"`4dFro<=0`", "`4dF reroll < 0`"}},
    {"7d6 > 4", {4, 5}, {"`7d6 count > 4`", "it is `>=` here"}},
    {"7d6 >= {dc}", {4, 6}, {"`7d6 count >= {dc}`", "`(7d6) >= {dc}`"}},
    {"7dF >= -1", {4, 6}, {"`7dF count >= -1`"}},
    {"7d6 >= 2d12", {4, 6}, {"`7d6 count >= (2d12)`"}},
    {"2d4!={x}", {3, 5}, {"`2d4 explode = {x} unlimited times separately`"}},
    {"5d8rr<4", {5, 7}, {"`5d8rr<=4`", "`5d8rr<=3`"}},
    {"5d8!!>6", {5, 7}, {"`5d8!!>=6`", "`5d8!!>=7`"}},
    {"7d6 >= 5", {4, 6}, {"`7d6 count >= 5`", "`(7d6) >= 5`"}},
    {"7d6kh2[x]<5", {9, 10}, {"`7d6kh2 count < 5[x]`", "`(7d6kh2[x]) < 5`"}},
    {"(7d6=5)", {4, 5}, {"`(7d6 count = 5)`", "`((7d6) == 5)`"}},
    {"7d6cs>4", {3, 7}, {"`7d6 count > 4`", "`(7d6) > 4`"}},
    {"2d4!=4", {3, 5}, {"`2d4!4`", "`2d4 count != 4`", "`(2d4) != 4`"}},
    {"2d4! >= 4", {5, 7}, {"`(2d4!) >= 4`"}},
    {"1+d12>=9", {5, 7}, {"`(1+d12) >= 9`"}},
    {"-d12>=9", {4, 6}, {"`(-d12) >= 9`"}},
    {"d12<9", {3, 4}, {"`(d12) < 9`"}},
    {"d12ro1>=9", {6, 8}, {"`(d12ro1) >= 9`"}},
    {"4d6 count > 3 > 1", {14, 15}, {"`(4d6 count > 3) > 1`"}},
    {"d8r!=5", {2, 6}, {"`d8 reroll != 5`", "`d8 reroll != 5 unlimited times`"}},
    {"3d6cs<>3", {3, 6}, {"`3d6 count != 3`", "`(3d6) != 3`"}},
    {"4d6dl1d6", {6, 8}, {"`(4d6dl1)d6`"}},
    {"10d6>=5f1", {4, 6}, {"`let {p} = 10d6; ({p} count >= 5) - ({p} count = 1)`"}},
    {"5d10cs>=8x>=9", {4, 9}, {"`5d10!>=9 count >= 8`"}},
    {"1d6>=4!", {3, 5}, {"`1d6! count >= 4`"}},
    {"1d4r1r4", {3, 5}, {"`1d[2, 3]`"}},
    {"2d6khmin3", {5, 8}, {"`2d6min3kh`"}},
    {"1d8 + MOD", {6, 9}, {"`1d8 + {MOD}`"}},
    {"5d6 largest set >= 3", {16, 18}, {"`(5d6 largest set) >= 3`"}},
    {"pool(d6, d8)kh1", {12, 14}, {"right after dice"}},
    {"let {p} = (4d6); {p} count = 1", {21, 26}, {"no brackets"}},
    {"2d6 of (d4)", {4, 6}, {"`(2d6) of (d4)`"}},
    {"if(1, {x}@(d6), 0) + {x}", {21, 24}, {"no value outside"}},
    {"1 + let {p} = 1; {p}", {4, 7}, {"only at the start"}},
    {"(d6 given 1)", {4, 9}, {"outside all brackets"}},
    {"d6 && d6", {3, 4}, {"`and`"}},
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
    {"{d4,d6}kl", {0, 9}, {"`pool(d4, d6) keep lowest 1`"}},
    {"3d8-H", {3, 5}, {"`3d8dh1`"}},
    {"d6*0.5", {3, 6}, {"`floor(d6*0.5)`", "`ceil(d6*0.5)`"}},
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
    {"sqrt(d6)", {0, 4}, {"`floor`"}},
    {"if(d20+5 >= 15, 2d6)", {0, 20}, {"`if` takes three"}},
    {"floor(d6, 2)", {0, 11}, {"`floor` takes one"}},
    {"turns()", {0, 7}, {"two or three"}},
    {"(d6]", {3, 4}, {"Expected a `)`"}},
    {"d6)", {2, 3}, {"closes nothing"}},
    {"d20+5, 2d6", {5, 6}, {"apart"}},
    {"1-2147483648", {2, 12}, {"outside the range"}},
    {"d[1, -3000000000]", {5, 16}, {"outside the range"}},
    {"floor((d6/2)[x] + 1)", {6, 12}, {"after the rounding"}},
    {"floor(0.1234567890123456789)", {6, 27}, {"18 digits"}},
    {"d20 + 5 given d20 >= {dc}", {14, 25}, {"`let`"}},
    {"3d6 count pairs > 2d6", {18, 19}, {"a name that `let`"}},
    {"1<2<=3", {3, 5}, {"do not chain"}},
    {"1=1", {1, 2}, {"`==`"}},
    {"6x 4d6kh3", {1, 2}, {"`6*4d6kh3`", "`6 of (4d6kh3)`"}},
    {"3d6 x 10", {4, 5}, {"`3d6 * 10`"}},
    {"7 (1d8 + 3)", {2, 3}, {"write `(1d8 + 3)`", "`7*(1d8 + 3)`"}},
    {"2d6 3+1", {4, 5}, {"operator is missing"}},
    {"6d6 5+", {4, 6}, {"`6d6 count >= 5`"}},
    {"2W6+W4", {1, 2}, {"`2d6+d4`"}},
    {"1к20", {1, 2}, {"`1d20`"}},
    {"5k3", {1, 2}, {"`5d3`", "`5d10!!kh3`"}},
    {"d20+5 with advantage", {6, 10}, {"`2d20kh+5`"}},
    {"8d6 fire damage", {4, 8}, {"`8d6 [fire damage]`"}},
    {"4d6 then drop lowest", {4, 8}, {"`[then]`"}},
    {"2d4 minutes", {4, 11}, {"`2d4 [minutes]`"}},
    {"d4 rounds", {3, 9}, {"`d4 [rounds]`"}},
    {"d6 exploding", {3, 12}, {"`3d6!`"}},
    {"d6/2 round up", {5, 10}, {"`ceil(8d6 / 2)`"}},
    {"2d6 minus 1", {4, 9}, {"`-`"}},
    {"d20+5 vs 15", {6, 8}, {"`1d20 + 5 >= 15`"}},
    {"d20+5 >= AC", {9, 11}, {"`d20+5 >= {AC}`"}},
    {"roll 2d6", {0, 4}, {"dice alone"}},
    {"4d6 drop the lowest", {9, 12}, {"`4d6 drop lowest`"}},
    {"best 3 of 4d6", {0, 4}, {"`4d6 keep highest 3`"}},
    {"4d6 keep 3", {9, 10}, {"`4d6 keep highest 3`"}},
    {"4d6, drop lowest", {3, 4}, {"no comma"}},
    {"4d6dl{n}", {5, 6}, {"`drop lowest {n}`"}},
    {"d4-1 min 1", {5, 8}, {"`max(1d4 - 1, 1)`"}},
    {"d4-1 (minimum 1)", {5, 6}, {"`max(1d4 - 1, 1)`"}},
    {"d100 <= 45%", {11, 11}, {"percentage"}},
    {"/gmroll d20", {0, 7}, {"command"}},
    {"!rr 6 4d6", {0, 3}, {"command"}},
    {"d20+@{str}", {4, 5}, {"`d20+{str}`"}},
    {"{«a»}d6k3", {7, 9}, {"`{«a»}d6kh3`"}},
    {"3d6 keep lowest explode = 6", {16, 27}, {"Put `explode = 6` before `keep lowest`"}},
    {"3d6 explode = 6 reroll = 1", {16, 26}, {"Put `reroll = 1` before"}},
    {"3d6 count = 6 drop lowest", {14, 25}, {"Put `drop lowest` before"}},
    {"3d6 explode = 6 explode = 1", {16, 27}, {"one `explode`"}},
    {"3d6 count = 6 count = 1", {14, 23}, {"one `count`"}},
    {"3d6 reroll 1", {11, 12}, {"a test"}},
    {"3d6 reroll = 1 2", {16, 16}, {"`times`"}},
    {"3d6 drop lowset", {9, 15}, {"Did you mean `3d6 drop lowest`?"}},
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

/* Parses every form in a refusal that has a die in it and is more than a quotation. Gives how many.
 */
static int parse_offers(const char *text, const regex_t *die) {
    parlor_expression *expression = NULL;
    parlor_error error = {0};
    int offers = 0;
    parlor_expression_parse(text, NULL, &expression, &error);
    parlor_expression_free(expression);
    for (char *rest = error.message; strsep(&rest, "`") && rest;) {
        const char *offer = strsep(&rest, "`");
        if (regexec(die, offer, 0, NULL, 0) == 0 && !strstr(text, offer)) {
            expression = NULL;
            if (parlor_expression_parse(offer, NULL, &expression, NULL) != PARLOR_OK) {
                ck_abort_msg("%s is offered for %s", offer, text);
            }
            parlor_expression_free(expression);
            offers++;
        }
    }
    return offers;
}

START_TEST(what_is_offered_is_not_refused_in_turn) {
    static const char *const terms[] = {"d8",
                                        "4dF",
                                        "2d(1d4)",
                                        "{n}d{s}",
                                        "3d[1, 2]",
                                        "4d6ro1",
                                        "4d6!",
                                        "4d6!!kh2",
                                        "4d6min2",
                                        "4d6dl1",
                                        "4d6 reroll = 1",
                                        "4d6 keep highest",
                                        "4d6 count > 3",
                                        "5d6 longest run",
                                        "pool(d4, d6)",
                                        "2 of (d6)",
                                        "draw 1 from [1, 2]",
                                        "{d4, 2d6}",
                                        "{a, b}",
                                        "(2d6)",
                                        "[1:6]",
                                        "1 + 2d6",
                                        "3d6[x]"};
    static const char *const letters[] = {"",   "d",   "k",   "r",  "x",  "e",   "cs",
                                          "cf", "f",   "ro",  "rr", "!",  "!!",  "kh",
                                          "dl", "min", "max", "mi", "-L", " of "};
    static const char *const tests[] = {"",      "0",    "3",     "=3",      "==3", "!=3",
                                        "<>3",   "<0",   "<3",    ">3",      ">=3", ">=-1",
                                        ">={t}", ">=@t", ">=1d6", ">=(1+2)", "%",   " 2"};
    static const char *const endings[] = {"", "f1", "f<2", "x>9", "!", "r2", "kh1", "min3"};
    regex_t die;
    ck_assert_int_eq(regcomp(&die, "(^|[^a-z])d[0-9F({[]", REG_NOSUB | REG_EXTENDED), 0);
    int offers = 0;
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        offers += parse_offers(refusals[i].text, &die);
    }
    for (size_t i = 0; i < COUNT_OF(terms) * COUNT_OF(letters); i++) {
        for (size_t j = 0; j < COUNT_OF(tests) * COUNT_OF(endings); j++) {
            char text[64];
            snprintf(text, sizeof text, "%s%s%s%s", terms[i / COUNT_OF(letters)],
                     letters[i % COUNT_OF(letters)], tests[j / COUNT_OF(endings)],
                     endings[j % COUNT_OF(endings)]);
            offers += parse_offers(text, &die);
        }
    }
    ck_assert_int_ge(offers, 50000);
    regfree(&die);
}
END_TEST

START_TEST(long_quotations_leave_room_for_the_advice) {
    char *text =
        repeated("0", "d6!=00000000000000000000000000000000000000000000000000000", "0", 200);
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
    {"3d8!! count > 6", "compounded", {3, 15}},
    {"2d([2:4])", "size_rolled_once", {0, 9}},
    {"3d8 drop > 8", "never_matches", {4, 12}},
    {"3d[1, 3] count = 2", "never_matches", {9, 18}},
    {"3d8rr1 count = 1", "never_matches", {7, 16}},
    {"3d8min3 count < 3", "never_matches", {8, 17}},
    {"draw 2 from [1, 5] count = 3", "never_matches", {19, 28}},
    {"(d2 - 3) of (d4)", "negative_count", {1, 7}},
    {"let {a} = d4; let {b} = {a} + 1; 2 of ({b} * 2)", "same_roll", {39, 46}},
    {"let {a} = d4; turns({a} + d4, 9)"},
    {"floor(d8/3*2 + d4/2)"},
    {"3d8! count > 6"},
    {"3d8!!kh count > 8", "compounded", {3, 17}},
    {"{n}d(d4) + 2d{s} count > 100"},
    {"d8! * 200000000"},
    {"d20 # then 2d8"},
    {"3 # and 2 odd4s"},
    {"-2147483648"},
    {"0/d6"},
    {"1 + d66", "tens_and_units", {4, 7}},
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
