/* Pools and conditions too large for brute force, against known values and against one another. */
#include <math.h>

#include "solving.h"
#include "support/suite.h"

static double chance_of(const parlor_distribution *distribution, int32_t value) {
    for (size_t i = 0; i < parlor_distribution_summary(distribution).outcome_count; i++) {
        if (parlor_distribution_outcome(distribution, i).value == value) {
            return parlor_distribution_outcome(distribution, i).probability;
        }
    }
    return 0;
}

START_TEST(birthdays_match_the_product) {
    double all_differ = 1;
    for (int people = 0; people < 30; people++) {
        all_differ *= (365.0 - people) / 365;
    }
    parlor_distribution *exact = solved("30d365 largest set");
    ck_assert_double_eq_tol(chance_of(exact, 1), all_differ, 1e-14);
    parlor_distribution_free(exact);
}
END_TEST

START_TEST(poker_has_3744_full_houses) {
    parlor_distribution *exact =
        solved("let {hand} = draw 5 from [4 of 1, 4 of 2, 4 of 3, 4 of 4, 4 of 5, 4 of 6, 4 of 7, "
               "4 of 8, 4 of 9, 4 of 10, 4 of 11, 4 of 12, 4 of 13]; "
               "({hand} count sets = 3) and ({hand} count sets = 2)");
    ck_assert_double_eq_tol(chance_of(exact, 1), 3744.0 / 2598960, 1e-17);
    parlor_distribution_free(exact);
}
END_TEST

/* Each pair goes two different ways through the solver. */
static const char *const twins[][2] = {
    {"pool(20d10) keep highest 7", "20d10kh7"},
    {"pool(9d6, 8d6) drop lowest 3 drop highest 4", "17d6 drop lowest 3 drop highest 4"},
    {"25d8 keep >= 1 keep lowest 9 drop lowest 2", "25d8 keep lowest 9 drop lowest 2"},
    {"let {p} = 40d10; ({p} count >= 7) - ({p} count = 1)", "40d[-1, 0, 0, 0, 0, 0, 1, 1, 1, 1]"},
    {"let {p} = 30d10; (100 * ({p} largest set) + ({p} longest run)) / 100", "30d10 largest set"},
    {"let {p} = 20d10; {p} count = ({p} keep highest)",
     "let {p} = 20d10; {p} count = ({p} keep lowest)"},
    {"12d6 explode = 6 4 times separately keep >= 1", "12d6 explode = 6 4 times"},
    {"300 of (d4 + d4)", "600d4"},
    {"let {a} = 12d6; let {b} = 9d6; pool({a}, {b}) largest set", "21d6 largest set"},
    {"let {b} = 8d10; 9d10 count pairs > {b}", "let {a} = 9d10; 8d10 count pairs < {a}"},
    {"let {b} = 9d8; 9d8 drop matching {b} count > 0",
     "let {b} = 9d8; let {a} = 9d8; {b} drop matching {a} count <= 8"},
    {"60d6min3kh30", "60d[3, 3, 3, 4, 5, 6]kh30"},
    {"(turns(2d6, 200, 30)) <= 30", "(60d6) >= 200"},
    {"let {a} = d20; let {b} = d20; let {c} = d20; let {d} = d20; let {e} = d20; let {f} = d20; "
     "{a} * {a} + {b} * {b} + {c} * {c} + {d} * {d} + {e} * {e} + {f} * {f}",
     "6 of (d20 ^ 2)"},
};

START_TEST(two_spellings_have_the_same_odds) {
    assert_same_odds(twins[_i][0], twins[_i][1]);
}
END_TEST

static const char *const too_large[] = {
    "100000d100000 longest run",
    "let {p} = 200d20; {p} count = ({p} largest set)",
    "1000000 of (1000000 of (dF))",
    "turns(dF, 2000000000, 2000000000)",
    "draw 1000000000 from [2000000000 of -1, 2000000000 of 1]",
    "100000d6 explode > 1 100000 times separately largest set",
};

START_TEST(what_is_too_large_is_refused_by_its_plan) {
    ck_assert_int_eq(refusal_of(too_large[_i], &call_limits).status, PARLOR_TOO_COSTLY);
}
END_TEST

static parlor_distribution *truncated(const char *text, double tail, parlor_status expected) {
    parlor_function *function = function_of(text);
    parlor_distribution *distribution = NULL;
    parlor_solving limits = call_limits;
    limits.tail = tail;
    ck_assert_int_eq(parlor_function_solve(function, &limits, &distribution, NULL), expected);
    parlor_function_free(function);
    return distribution;
}

static const char *const open_ended[] = {
    "3d6!",
    "4d6!>=5 count = 1",
    "3d8!kh2",
    "(d4!)d3",
    "turns(d4!, 20, 6)",
    "5 of (d4!) keep highest",
    "turns(d20 >= 20, 2)",
    "1d6!",
    "2d4 reroll = 1 explode >= 3 unlimited times separately largest set",
    "(d3)d[1, 2, 4, 4]!dh",
    "turns(d[0, 0, 5], 12)",
    "turns(d[0, 1, 40, 40], 100)",
    "2 of (turns(d3! - 1, d4))",
    "let {t} = turns(d2 - 1, 1); {t} given {t} > 50",
    "let {a} = d4!; {a} % 3 given {a} > 40",
};

/* A far deeper cut stands for the truth. */
START_TEST(a_truncated_distribution_keeps_its_bound) {
    parlor_distribution *coarse = truncated(open_ended[_i], 0.01, PARLOR_OK);
    parlor_distribution *fine = truncated(open_ended[_i], 1e-13, PARLOR_OK);
    parlor_solved solution = parlor_distribution_solution(coarse);
    ck_assert(solution.is_truncated && solution.error_bound > 0 && solution.error_bound <= 0.01);
    double distance = 0;
    for (size_t i = 0; i < parlor_distribution_summary(fine).outcome_count; i++) {
        parlor_outcome truth = parlor_distribution_outcome(fine, i);
        distance += fmax(truth.probability - chance_of(coarse, truth.value), 0);
    }
    ck_assert_msg(distance <= solution.error_bound, "%s is off by %g", open_ended[_i], distance);
    double all = 0;
    for (size_t i = 0; i < parlor_distribution_summary(coarse).outcome_count; i++) {
        parlor_outcome listed = parlor_distribution_outcome(coarse, i);
        ck_assert_msg(chance_of(fine, listed.value) > 0, "%s is never %d", open_ended[_i],
                      listed.value);
        all += listed.probability;
    }
    ck_assert_double_eq_tol(all, 1, 1e-12);
    parlor_distribution_free(coarse);
    parlor_distribution_free(fine);
}
END_TEST

START_TEST(a_tail_changes_only_unlimited_explosions) {
    parlor_distribution *exact = truncated("3d6 explode = 6", 0.01, PARLOR_OK);
    ck_assert(!parlor_distribution_solution(exact).is_truncated);
    parlor_distribution_free(exact);
    truncated("1d1!", 0.01, PARLOR_NEVER_ENDS);
    truncated("1d6!", 1, PARLOR_BAD_ARGUMENT);
    truncated("1d6! given 0", 0.01, PARLOR_IMPOSSIBLE_CONDITION);
    truncated("1d1000000!>=2", 1e-9, PARLOR_TOO_COSTLY);
    truncated("let {a} = d6!; {a} given {a} - {a}", 0.01, PARLOR_TOO_COSTLY);
}
END_TEST

/* Each would divide by 0, or never end, if a die stopped on a face that explodes. */
static const struct {
    const char *text;
    double mean;
} faultless[] = {
    {"1 / (1d6! % 6)", 0.2},
    {"60 / (1d6!! % 6)", 27.4},
    {"1 / (1d6 reroll = 1 unlimited times explode = 6 unlimited times % 6)", 0.04},
    {"12 / (3d6! count < 6)", 4},
    {"12 / (2d6 reroll = 1 explode >= 5 unlimited times separately count < 5)", 6},
    {"let {p} = 2d4!; 6 / (({p} count < 4) - 1) + 0 * ({p} largest set)", 6},
    {"let {n} = d2 * 2; 1 / (1d{n}! % {n})", 2.0 / 3},
    {"turns(1d2! % 2 * 2 - 1, 3)", 3},
};

START_TEST(a_cut_off_makes_no_fault) {
    static const double tails[] = {0.01, 1e-12};
    for (size_t i = 0; i < COUNT_OF(tails); i++) {
        parlor_distribution *odds = truncated(faultless[_i].text, tails[i], PARLOR_OK);
        ck_assert_double_eq_tol(parlor_distribution_summary(odds).mean, faultless[_i].mean, 1e-11);
        parlor_distribution_free(odds);
    }
}
END_TEST

START_TEST(a_fault_that_can_happen_is_refused_however_rare) {
    truncated("1 / (100d6 - 100)", 1e-12, PARLOR_DIVISION_BY_ZERO);
    truncated("1d6! / (100d6 - 100)", 1e-12, PARLOR_DIVISION_BY_ZERO);
    truncated("1 / (1d6! - 61)", 1e-12, PARLOR_DIVISION_BY_ZERO);
    truncated("1 / (turns(d2 - 1, 1) - 30)", 1e-12, PARLOR_DIVISION_BY_ZERO);
    parlor_distribution_free(truncated("1 / (1d6! - 601)", 1e-12, PARLOR_OK));
    parlor_distribution_free(truncated("1 / (turns(d2 - 1, 1) - 60)", 1e-12, PARLOR_OK));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, birthdays_match_the_product);
    tcase_add_test(tests, poker_has_3744_full_houses);
    tcase_add_loop_test(tests, two_spellings_have_the_same_odds, 0, COUNT_OF(twins));
    tcase_add_loop_test(tests, what_is_too_large_is_refused_by_its_plan, 0, COUNT_OF(too_large));
    tcase_add_loop_test(tests, a_truncated_distribution_keeps_its_bound, 0, COUNT_OF(open_ended));
    tcase_add_test(tests, a_tail_changes_only_unlimited_explosions);
    tcase_add_loop_test(tests, a_cut_off_makes_no_fault, 0, COUNT_OF(faultless));
    tcase_add_test(tests, a_fault_that_can_happen_is_refused_however_rare);
}
