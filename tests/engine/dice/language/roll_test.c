/* Single rolls: arithmetic, the fate of each die, the budget and fair draws. */
#include <stdlib.h>

#include "common/buffer.h"
#include "shortcuts/reading.h"
#include "support/suite.h"

static const struct {
    const char *text;
    int32_t result;
} certainties[] = {
    {"-3^2", -9},
    {"-3**2", -9},
    {"2^2^3", 256},
    {"-2d1", -2},
    {"3d1^2", 9},
    {"- 2147483648", INT32_MIN},
    {"-2147483648[x]", INT32_MIN},
    {"2147483646 + 1 - 1", INT32_MAX - 1},
    {"-2147483648 % -1", 0},
    {"-7 / 2", -3},
    {"floor(-7 / 2)", -4},
    {"floor(-8 / 2)", -4},
    {"ceil(7 / 2)", 4},
    {"ceil(7 / -2)", -3},
    {"round(-2.5) + 10 * round(2.5) + 100 * round(-7 / 3)", -172},
    {"trunc(-7 / 2) + 10 * abs(3 - 7)", 37},
    {"floor(0.29 * 100)", 29},
    {"ceil(5 / 2 / 2) + floor(.5 + 1 / 2)", 3},
    {"floor(1.5 * 1d[1000000000])", 1500000000},
    {"floor(abs(7 / 2) * 2)", 6},
    {"if(0, 1 / 0, 4)", 4},
    {"turns(3, 10)", 4},
    {"let {b} = pool(2, 2, 5); pool(2, 2, 2, 3) drop matching {b}", 5},
    {"let {b} = pool(5, 2); pool(6, 2, 1) count pairs > {b}", 1},
    {"/roll [[1 + [[1:1]:[1:1]]]] # two", 2},
    {"-7 % 4", -3},
    {"7 % -4", 3},
    {"0^0", 1},
    {"2^-1", 0},
    {"(-1)^-3", -1},
    {"(-2)^31", INT32_MIN},
    {"(1 < 2) + (2 <= 2) + (3 > 3) + (3 >= 4) + (5 == 5) + (5 != 5)", 3},
    {"[4:4] + [9:2]", 4},
    {"5d1 drop lowest 2 drop highest keep highest 9", 2},
    {"5d1 drop lowest (-2)", 5},
    {"5d1 keep lowest (-2)", 0},
    {"5d1 keep lowest 3 count = 1", 3},
    {"3d0 count = 0", 3},
    {"2d1 explode = 1 3 times", 8},
    {"2d1 explode = 1 0 times", 2},
    {"0d1!", 0},
    {"{x}@(d100) - {x}", 0},
    {"0d6", 0},
    {"4d0", 0},
    {"5 − 2", 3},
    {"1d1+-5", -4},
    {"4d1dl1", 3},
};

START_TEST(some_results_are_certain) {
    ck_assert_int_eq(result_of(certainties[_i].text, 1), certainties[_i].result);
}
END_TEST

static size_t count_fate(const parlor_term *term, parlor_fate fate) {
    size_t count = 0;
    for (size_t i = 0; i < term->die_count; i++) {
        count += term->dice[i].fate == fate;
    }
    return count;
}

START_TEST(no_dice_means_no_die_is_rolled) {
    parlor_roll *roll = roll_of("0d6", 1);
    ck_assert_uint_eq(parlor_roll_term(roll, 0)->die_count, 0);
    parlor_roll_free(roll);
}
END_TEST

START_TEST(a_tie_drops_no_die_twice) {
    parlor_roll *roll = roll_of("5d1 drop lowest 2 drop highest 2", 1);
    ck_assert_uint_eq(count_fate(parlor_roll_term(roll, 0), PARLOR_DIE_DROPPED), 4);
    ck_assert_int_eq(parlor_roll_result(roll), 1);
    parlor_roll_free(roll);
}
END_TEST

static void check_chain(const parlor_die *die) {
    int32_t sum = 0;
    for (size_t i = 0; i < die->part_count; i++) {
        sum += die->parts[i];
        ck_assert(die->parts[i] == 3 || i + 1 == die->part_count);
    }
    ck_assert(die->part_count == 0 ? die->value < 3 : sum == die->value && die->part_count <= 3);
}

START_TEST(each_die_tells_its_story) {
    parlor_roll *roll =
        roll_of("1 + 6d3 reroll = 1 2 times explode = 3 2 times keep highest 4[ice]", (unsigned)_i);
    const parlor_term *term = parlor_roll_term(roll, 0);
    int32_t total = 0;
    int32_t lowest_kept = INT32_MAX;
    int32_t highest_dropped = 0;
    for (const parlor_die *die = term->dice; die < term->dice + term->die_count; die++) {
        check_chain(die);
        if (die->fate == PARLOR_DIE_KEPT) {
            total += die->value;
            lowest_kept = die->value < lowest_kept ? die->value : lowest_kept;
        } else if (die->fate == PARLOR_DIE_DROPPED) {
            highest_dropped = die->value > highest_dropped ? die->value : highest_dropped;
        } else {
            ck_assert_int_eq(die->value, 1);
        }
    }
    ck_assert_uint_eq(count_fate(term, PARLOR_DIE_KEPT), 4);
    ck_assert_uint_eq(count_fate(term, PARLOR_DIE_DROPPED), 2);
    ck_assert_int_le(highest_dropped, lowest_kept);
    ck_assert_int_eq(term->total, total);
    ck_assert_int_eq(parlor_roll_result(roll), 1 + total);
    ck_assert_str_eq(term->label, "ice");
    ck_assert(term->span.start == 4 && term->span.end == 61);
    ck_assert_ptr_null(parlor_roll_term(roll, 1));
    parlor_roll_free(roll);
}
END_TEST

START_TEST(an_unlimited_reroll_shows_each_try) {
    parlor_roll *roll = roll_of("1000d6rr<=4", 1);
    const parlor_term *term = parlor_roll_term(roll, 0);
    int shown[6] = {0};
    for (const parlor_die *die = term->dice; die < term->dice + term->die_count; die++) {
        ck_assert_int_eq(die->fate, die->value <= 4 ? PARLOR_DIE_REROLLED : PARLOR_DIE_KEPT);
        shown[die->value - 1]++;
    }
    ck_assert_uint_eq(count_fate(term, PARLOR_DIE_KEPT), 1000);
    ck_assert_int_eq(parlor_roll_result(roll), 5 * shown[4] + 6 * shown[5]);
    for (size_t face = 0; face < COUNT_OF(shown); face++) {
        ck_assert_int_lt(abs(shown[face] - 500), 100);
    }
    parlor_roll_free(roll);
}
END_TEST

START_TEST(a_label_on_a_group_goes_to_the_dice_that_it_adds) {
    static const char *const labels[] = {NULL, "fire", "cold", NULL, "fire", NULL, NULL, NULL};
    parlor_roll *roll = roll_of("d2 + (d4 + d6[cold] + (d2)d8 - d8 + d6 / 2)[fire] + d10", 1);
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        ck_assert_pstr_eq(parlor_roll_term(roll, i)->label, labels[i]);
    }
    parlor_roll_free(roll);
}
END_TEST

/* The text, the line that tells of its roll, and its labels. */
static const char *const tellings[][3] = {
    {"1d[13]+5 [to hit]", "1d[13] (13)+5 [to hit] = 18", "to hit 7-8 5;"},
    {"/r (8d[3]/2)[fire] # hot", "(8d[3] (3, 3, 3, 3, 3, 3, 3, 3)/2) [fire] = 12", "fire 3-12 12;"},
    {"((1d1[a] + 2[b])[c])[d]", "((1d1 (1) [a] + 2 [b]) [c]) [d] = 3",
     "a 2-5 1;b 11-12 2;c 1-16 3;d 0-20 3;"},
    {"if(0, 1[no], 2 of (3[é]))", "if(0, 1 [no], 2 of (3 [é]) (3, 3)) = 6", "é 19-20 3;é 19-20 3;"},
    {"floor(1.5 * 1d[3][x] + 2[y] / 4)", "floor(1.5 * 1d[3] (3) [x] + 2 [y] / 4) = 5",
     "x 12-17 3;y 23-24 2;"},
    {"2d[2] reroll = 2 explode = 2\n\tminimum 5 keep highest",
     "2d[2] reroll = 2 explode = 2 minimum 5 keep highest (~~2~~, ~~2+2=4→5~~, ~~2~~, 2+2=4→5) = 5",
     ""},
};

START_TEST(a_roll_is_told_on_one_line_with_its_labels) {
    parlor_roll *roll = roll_of(tellings[_i][0], 1);
    ck_assert_str_eq(parlor_roll_text(roll), tellings[_i][1]);
    buffer labels = {0};
    buffer_add(&labels, "");
    const parlor_label *label;
    for (size_t i = 0; (label = parlor_roll_label(roll, i)); i++) {
        buffer_printf(&labels, "%s %zu-%zu %d;", label->text, label->span.start, label->span.end,
                      (int)label->value);
    }
    ck_assert_str_eq(labels.text, tellings[_i][2]);
    buffer_free(&labels);
    parlor_roll_free(roll);
}
END_TEST

static void add_fraction(buffer *texts, parlor_random *random, unsigned depth) {
    static const char *const leaves[] = {"0",  "1",          "2",   "3",     "-7",
                                         "12", "1000000000", "0.5", "-1.25", "0.001"};
    if (depth == 0) {
        const char *leaf = leaves[parlor_random_below(random, COUNT_OF(leaves))];
        buffer_add(&texts[0], leaf);
        buffer_printf(&texts[1],
                      strchr(leaf, '.') || parlor_random_below(random, 2) ? "%s" : "d[%s]", leaf);
        return;
    }
    const char marks[] = {parlor_random_below(random, 6) ? ' ' : '-', '(', 0,
                          "+-*//"[parlor_random_below(random, 5)],    0,   ')'};
    for (size_t i = 0; i < sizeof marks; i++) {
        if (marks[i]) {
            buffer_add_char(&texts[0], marks[i]);
            buffer_add_char(&texts[1], marks[i]);
        } else {
            add_fraction(texts, random, parlor_random_below(random, depth));
        }
    }
}

/* Constants are worked out as fractions, and dice mostly by scaling to whole numbers. */
START_TEST(a_fraction_of_dice_rounds_as_one_of_numbers_does) {
    static const char *const roundings[] = {"floor(", "ceil(", "round(", "trunc("};
    parlor_seed seed = seed_of(1);
    parlor_random random;
    parlor_random_init(&random, &seed, "fractions", 0);
    int answered = 0;
    for (unsigned i = 0; i < 8000; i++) {
        buffer texts[2] = {{0}};
        int64_t results[2];
        buffer_add(&texts[0], roundings[i % 4]);
        buffer_add(&texts[1], roundings[i % 4]);
        add_fraction(texts, &random, 1 + i / 4 % 4);
        for (int form = 0; form < 2; form++) {
            buffer_add(&texts[form], ")");
            parlor_function *function = function_of(texts[form].text);
            parlor_roll *roll = NULL;
            parlor_function_roll(function, &seed, 100, &roll, NULL, NULL);
            results[form] = roll ? parlor_roll_result(roll) : INT64_MAX;
            parlor_roll_free(roll);
            parlor_function_free(function);
        }
        if (results[0] != results[1]) {
            ck_abort_msg("%s is not %s", texts[1].text, texts[0].text);
        }
        answered += results[0] != INT64_MAX;
        buffer_free(&texts[0]);
        buffer_free(&texts[1]);
    }
    ck_assert_int_gt(answered, 6000);
}
END_TEST

static const struct {
    const char *text;
    uint64_t budget;
    parlor_status status;
    parlor_shortfall shortfall;
} budgets[] = {
    {"4d6dl + [2:1]", 5, PARLOR_OK},
    {"4d6dl + [2:1]", 4, PARLOR_DICE_BUDGET_EXHAUSTED, {1, 0, 4}},
    {"0 * (2d1)d0", 3, PARLOR_DICE_BUDGET_EXHAUSTED, {2, 1, 2}},
    {"2d1 reroll = 1 explode = 1", 6, PARLOR_OK},
    {"2d1 reroll = 1 explode = 1", 5, PARLOR_DICE_BUDGET_EXHAUSTED, {1, 0, 5}},
    {"9999999d999999999", 10000, PARLOR_DICE_BUDGET_EXHAUSTED, {9999999, 10000, 0}},
    {"1d1!", 10000, PARLOR_NEVER_ENDS},
    {"1d{x}@(-5)!", 10000, PARLOR_NEVER_ENDS},
    {"2d[3, 4]rr<=4", 10000, PARLOR_NEVER_ENDS},
    {"turns(d100 - 2, 1)", 10000, PARLOR_NEVER_ENDS},
    {"turns(0, 1)", 10000, PARLOR_NEVER_ENDS},
    {"if(1, 2, 5d6)", 0, PARLOR_OK},
    {"-2147483648 / -1", 0, PARLOR_OVERFLOW},
    {"--2147483648", 0, PARLOR_OVERFLOW},
    {"2147483647 + 1 - 1", 0, PARLOR_OVERFLOW},
    {"(-3)^2147483647", 0, PARLOR_OVERFLOW},
    {"(2^31)d6", 10, PARLOR_OVERFLOW},
    {"floor(2000000000 * 1.5 / 2)", 0, PARLOR_OVERFLOW},
    {"d[2000000000] explode > 0 count > 0", 10, PARLOR_OVERFLOW},
    {"7 % 0", 0, PARLOR_DIVISION_BY_ZERO},
    {"0^-1", 0, PARLOR_DIVISION_BY_ZERO},
    {"floor(1 + 7 / (0.5 - 1 / 2))", 0, PARLOR_DIVISION_BY_ZERO},
};

START_TEST(a_roll_ends_or_is_refused) {
    parlor_function *function = function_of(budgets[_i].text);
    parlor_seed seed = seed_of(1);
    parlor_roll *roll = NULL;
    parlor_shortfall shortfall = {0};
    ck_assert_int_eq(
        parlor_function_roll(function, &seed, budgets[_i].budget, &roll, &shortfall, NULL),
        budgets[_i].status);
    ck_assert_mem_eq(&shortfall, &budgets[_i].shortfall, sizeof shortfall);
    parlor_roll_free(roll);
    parlor_function_free(function);
}
END_TEST

/* Each of these is 1 half the time, unless draws favour some faces. */
static const char *const coins[] = {
    "(d1717986918) <= 858993459",
    "(d2147483647) > 1073741823",
    "[-2147483648:2147483647] < 0",
};

START_TEST(huge_dice_are_fair) {
    int32_t heads = 0;
    for (unsigned seed = 0; seed < 4000; seed++) {
        heads += result_of(coins[_i], seed);
    }
    ck_assert_int_lt(abs(heads - 2000), 130);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, some_results_are_certain, 0, COUNT_OF(certainties));
    tcase_add_test(tests, no_dice_means_no_die_is_rolled);
    tcase_add_test(tests, a_tie_drops_no_die_twice);
    tcase_add_loop_test(tests, each_die_tells_its_story, 0, 20);
    tcase_add_test(tests, an_unlimited_reroll_shows_each_try);
    tcase_add_test(tests, a_label_on_a_group_goes_to_the_dice_that_it_adds);
    tcase_add_loop_test(tests, a_roll_is_told_on_one_line_with_its_labels, 0, COUNT_OF(tellings));
    tcase_add_test(tests, a_fraction_of_dice_rounds_as_one_of_numbers_does);
    tcase_add_loop_test(tests, a_roll_ends_or_is_refused, 0, COUNT_OF(budgets));
    tcase_add_loop_test(tests, huge_dice_are_fair, 0, COUNT_OF(coins));
}
