/* Single rolls: arithmetic, the fate of each die, the budget and fair draws. */
#include <stdlib.h>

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
    {"-2147483648^1", -INT32_MAX},
    {"-(2147483648)", -INT32_MAX},
    {"--2147483648", INT32_MAX},
    {"2147483647 + 1 - 1", INT32_MAX - 1},
    {"-2147483648 / -1", INT32_MAX},
    {"-2147483648 % -1", 0},
    {"65536 * -65536", INT32_MIN},
    {"-7 / 2", -3},
    {"floor(-7 / 2)", -4},
    {"floor(-8 / 2)", -4},
    {"ceil(7 / 2)", 4},
    {"ceil(7 / -2)", -3},
    {"floor(-7 / 0)", 0},
    {"-7 % 4", -3},
    {"7 % -4", 3},
    {"7 / 0 + 7 % 0", 0},
    {"0^0", 1},
    {"2^-1 + 0^-1", 0},
    {"(-1)^-3", -1},
    {"(-2)^31", INT32_MIN},
    {"(-3)^2147483647", INT32_MIN},
    {"(-3)^40", INT32_MAX},
    {"(1 < 2) + (2 <= 2) + (3 > 3) + (3 >= 4) + (5 == 5) + (5 != 5)", 3},
    {"[4:4] + [9:2]", 4},
    {"5d1 drop lowest 2 drop highest keep highest 9", 2},
    {"5d1 drop lowest (-2)", 5},
    {"5d1 keep lowest (-2)", 0},
    {"5d1 keep lowest 3 count = 1", 3},
    {"3d0 count = 0", 3},
    {"2d1 explode = 1 3 times", 8},
    {"2d1 explode = 1 0 times", 2},
    {"d[2000000000] explode > 0", INT32_MAX},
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

START_TEST(a_label_on_a_group_goes_to_the_dice_that_it_adds) {
    static const char *const labels[] = {NULL, "fire", "cold", NULL, "fire", NULL};
    parlor_roll *roll = roll_of("d2 + (d4 + d6[cold] - (d2)d8)[fire] + d10", 1);
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        ck_assert_pstr_eq(parlor_roll_term(roll, i)->label, labels[i]);
    }
    parlor_roll_free(roll);
}
END_TEST

START_TEST(a_total_is_clamped_from_the_lowest_die_up) {
    for (unsigned seed = 0; seed < 40; seed++) {
        parlor_roll *roll = roll_of("3d[2147483647, -2147483648]", seed);
        const parlor_die *dice = parlor_roll_term(roll, 0)->dice;
        int highs = (dice[0].value > 0) + (dice[1].value > 0) + (dice[2].value > 0);
        const int32_t totals[] = {INT32_MIN, -1, INT32_MAX - 1, INT32_MAX};
        ck_assert_int_eq(parlor_roll_result(roll), totals[highs]);
        parlor_roll_free(roll);
    }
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
    {"1d-5!", 10000, PARLOR_NEVER_ENDS},
    {"1d{x}@(-5)!", 10000, PARLOR_NEVER_ENDS},
    {"2d[3, 4]rr<=4", 10000, PARLOR_NEVER_ENDS},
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

/* Each of these is 1 half the time, unless draws favour some faces or a huge size wraps round. */
static const char *const coins[] = {
    "(d1717986918) <= 858993459",
    "(d99999999999999999999999999999999) > 1073741823",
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
    tcase_add_test(tests, a_label_on_a_group_goes_to_the_dice_that_it_adds);
    tcase_add_test(tests, a_total_is_clamped_from_the_lowest_die_up);
    tcase_add_loop_test(tests, a_roll_ends_or_is_refused, 0, COUNT_OF(budgets));
    tcase_add_loop_test(tests, huge_dice_are_fair, 0, COUNT_OF(coins));
}
