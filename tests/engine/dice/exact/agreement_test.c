/* Generated expressions, three ways: by brute force, by the exact builder and by the sampler.
 * Single rolls take another way through the evaluator, so they are held to the same odds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "generator/expression.h"
#include "solving.h"
#include "support/suite.h"

enum { MOST_WAYS = 5000, SAMPLES = 20000, ROLLS = 1000 };

/* Small enough for brute force, most of the time. */
static const expression_style small_styles[] = {
    {.depth = 0, .count = 6, .size = 4, .limit = 3},
    {.depth = 0, .count = 5, .size = 5, .limit = 3, .wide = true},
    {.depth = 1, .count = 3, .size = 4, .limit = 2},
    {.depth = 2, .count = 2, .size = 3, .limit = 2, .wide = true},
    {.depth = 3, .count = 2, .size = 3, .limit = 1},
    {.depth = 5, .count = 1, .size = 3, .limit = 1},
};

static const expression_style pool_styles[] = {
    {.depth = 0, .count = 4, .size = 4, .limit = 2, .pools = true},
    {.depth = 1, .count = 3, .size = 3, .limit = 2, .pools = true},
    {.depth = 1, .count = 3, .size = 3, .limit = 1, .wide = true, .pools = true},
    {.depth = 2, .count = 2, .size = 3, .limit = 1, .pools = true},
};

static const expression_style large_styles[] = {
    {.depth = 0, .count = 9, .size = 8, .limit = 3, .pools = true},
    {.depth = 1, .count = 6, .size = 6, .limit = 2, .pools = true},
    {.depth = 0, .count = 30, .size = 20, .limit = 4},
    {.depth = 2, .count = 8, .size = 12, .limit = 3},
    {.depth = 1, .count = 10, .size = 6, .limit = 3, .wide = true},
};

/* Takes the sample. A correct one passes with all but one seed in a billion. */
static void assert_fits(parlor_sample *sample, const parlor_distribution *exact, const char *text) {
    size_t seen_count = parlor_sample_summary(sample).outcome_count;
    size_t next = 0;
    double seen_at_most = 0;
    double gap = 0;
    for (size_t i = 0; i < parlor_distribution_summary(exact).outcome_count; i++) {
        parlor_outcome outcome = parlor_distribution_outcome(exact, i);
        if (next < seen_count && parlor_sample_outcome(sample, next).value == outcome.value) {
            seen_at_most = parlor_sample_outcome(sample, next++).at_most;
        }
        gap = fmax(gap, fabs(seen_at_most - outcome.at_most));
    }
    ck_assert_msg(next == seen_count, "%s: an impossible outcome was sampled", text);
    ck_assert_msg(gap <= parlor_sample_error_bound(parlor_sample_size(sample), 1 - 1e-9),
                  "%s is off by %g", text, gap);
    parlor_sample_free(sample);
}

static void assert_sample_fits(const parlor_function *function, const parlor_distribution *exact,
                               const char *text) {
    parlor_sampling sampling = {parlor_seed_from_text(text), SAMPLES, UINT64_MAX, SAMPLES};
    parlor_sample *sample = NULL;
    double chance = parlor_distribution_solution(exact).condition_probability;
    sampling.samples = (uint64_t)ceil(SAMPLES * chance);
    if (chance < 1e-4) {
        return;
    }
    ck_assert_msg(parlor_function_sample(function, &sampling, &sample, NULL, NULL) == PARLOR_OK,
                  "%s", text);
    ck_assert_msg(fabs(parlor_sample_condition_probability(sample) - chance) < 0.03, "%s", text);
    assert_fits(sample, exact, text);
}

static void assert_rolls_fit(const parlor_distribution *exact, const char *text) {
    parlor_tally tallies[ROLLS] = {{0}};
    size_t count = 0;
    for (unsigned seed = 0; seed < ROLLS; seed++) {
        int32_t result = result_of(text, seed);
        size_t at = 0;
        while (at < count && tallies[at].value != result) {
            at++;
        }
        count += at == count;
        tallies[at] = (parlor_tally){result, tallies[at].count + 1};
    }
    parlor_sample *sample = NULL;
    ck_assert_int_eq(parlor_sample_from_tallies(tallies, count, ROLLS, &sample, NULL), PARLOR_OK);
    assert_fits(sample, exact, text);
}

static void assert_within_plan(const parlor_function *function, const parlor_distribution *exact,
                               const char *text) {
    parlor_plan plan;
    ck_assert_int_eq(parlor_function_plan(function, &call_limits, &plan, NULL), PARLOR_OK);
    size_t outcomes = parlor_distribution_summary(exact).outcome_count;
    ck_assert_msg(plan.min_outcomes <= outcomes && outcomes <= plan.max_outcomes,
                  "%s has outcomes outside its plan", text);

    parlor_solving just_enough = {plan.steps, plan.bytes, outcomes};
    parlor_distribution *again = NULL;
    ck_assert_msg(parlor_function_solve(function, &just_enough, &again, NULL) == PARLOR_OK,
                  "%s was refused within its own plan", text);
    parlor_distribution_free(again);
}

/* Whether brute force could finish. */
static bool compare_three_ways(const char *text, size_t most_ways, bool with_rolls) {
    parlor_function *function = function_of(text);
    brute_odds expected = brute_force(function, most_ways);
    if (expected.status == PARLOR_OK && expected.refusals) {
        parlor_error refusal = refusal_of(text, &call_limits);
        ck_assert_msg(refusal_bit(refusal.status) &
                          (expected.refusals | refusal_bit(PARLOR_TOO_COSTLY)),
                      "%s: %s", text, refusal.message);
    } else if (expected.status == PARLOR_OK) {
        parlor_distribution *exact = solved(text);
        ck_assert_double_eq_tol(parlor_distribution_solution(exact).condition_probability,
                                expected.condition_probability, 1e-15);
        assert_agrees_with(exact, &expected, text);
        assert_within_plan(function, exact, text);
        assert_sample_fits(function, exact, text);
        if (with_rolls && expected.condition_probability > 0.1) {
            assert_rolls_fit(exact, text);
        }
        parlor_distribution_free(exact);
    }
    brute_odds_free(&expected);
    parlor_function_free(function);
    return expected.status == PARLOR_OK;
}

START_TEST(small_expressions_agree_three_ways) {
    int compared = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        char *text = generate_expression(small_styles[_i], seed);
        compared += compare_three_ways(text, MOST_WAYS, seed % 20 == 0);
        free(text);
    }
    ck_assert_int_ge(compared, 200);
}
END_TEST

START_TEST(small_pools_agree_three_ways) {
    int compared = 0;
    for (uint64_t seed = 0; seed < 250; seed++) {
        char *text = generate_expression(pool_styles[_i], seed);
        compared += compare_three_ways(text, MOST_WAYS, seed % 10 == 0);
        free(text);
    }
    ck_assert_int_ge(compared, 100);
}
END_TEST

START_TEST(large_expressions_agree_with_their_samples) {
    parlor_solving limits = call_limits;
    limits.max_steps = 10000000;
    int compared = 0;
    for (uint64_t seed = 0; seed < 80; seed++) {
        char *text = generate_expression(large_styles[_i], seed);
        parlor_function *function = function_of(text);
        parlor_distribution *exact = NULL;
        if (parlor_function_solve(function, &limits, &exact, NULL) == PARLOR_OK) {
            assert_within_plan(function, exact, text);
            assert_sample_fits(function, exact, text);
            compared++;
        }
        parlor_distribution_free(exact);
        parlor_function_free(function);
        free(text);
    }
    ck_assert_int_ge(compared, 30);
}
END_TEST

/* Corners that generated expressions seldom reach. */
static const char *const corners[] = {
    "3D[2147483647, -2147483648]",
    "5D[2147483647, -2147483648, 1] drop lowest",
    "5D[2147483647, -2147483648, -1] keep lowest 4",
    "4D[1073741824, 1073741825, 5]",
    "4D[-1073741824, -1073741825, -5] drop highest",
    "2D[2147483647, -2147483648, 0] explode != 0 3 times",
    "1d4 + 2147483646 + 1d4 - 1d6",
    "-1D[-2147483648, -2147483647, 0]",
    "1d4 - 1D[-2147483648, 7]",
    "5D4 drop lowest drop highest count != 2",
    "6D2 keep highest 3 keep lowest 1",
    "2D4 reroll = 1 unlimited times reroll = 4 2 times explode = 1 2 times",
    "2D3 reroll <= 3 3 times",
    "(1d2 - 1)D1 reroll = (1d2 + 1) unlimited times",
    "({y}@(1d3) + {x}@({y} + 1d2)) * {x}",
    "{x}@({y}@(1d3) + 1d2) - 1d2 + {x} * 1d2 + {y}",
    "{x}@({y}@(1d3) * {y}) + {x}D2 keep highest 1 / 10",
    "{n}@(1d3)D{n} drop lowest ({n} - 1) + [{n}:1d4]",
    "{a}@(1d2) + {b}@(1d3) - {c}@(1d2) + {a} * 1d2 - {b} * {c} + 1d2 * {b}",
    "{a}@(1d3) * ({b}@(1d2) * ({a}d2 + {b}) + {a})",
    "0D6 + 4D0 + [3:2]",
    "let {a} = {x}@(d3) + d2; {a} * {x}",
    "let {unused} = {x}@(d3) + d2; 2 of ({x} + d2)",
    "let {p} = 3d4; let {t} = d4; ({p} count >= {t}) * {t}",
    "let {p} = 3d4; let {t} = {p} keep highest; ({p} count = {t}) + 2 of ({p} count > (d3))",
    "let {p}=2d3; let {q}=2d3; ({p} count > ({q} keep lowest)) - ({q} count > ({p} keep lowest))",
    "let {p} = 3d3; ({p} count = 1)d3 + pool({p} keep sets >= 2, {p}, d2) longest run",
    "let {p} = 2d3; ({p} count < {p}) + 1",
    "let {p} = pool(d3, d4); let {q} = {p} keep sets < {p} keep >= (d2); {q} keep highest",
    "let {p} = 2d3; let {q} = 2d2; ({p} count >= {q}) * 3 + ({q} count < {p})",
    "3d3 explode >= 2 2 times separately drop lowest drop highest",
    "2d4rr1 largest set + 2d3 reroll=3 unlimited times explode=2 2 times separately keep lowest 2",
    "3d[-2147483648, 1, 2147483647] drop = 1 keep highest 3",
    "turns(d[-2147483648, 2147483647], 5, 4)",
    /* faults that do not count, and their near misses */
    "let {b} = d3 - 1; let {s} = 12 / {b}; {s} given {b} != 0",
    "let {b} = d3 - 1; let {s} = 12 / {b}; {s} given {b} != 0 and {s} > 6",
    "let {b} = d3 - 1; let {s} = 12 / {b}; {s} given if({b} == 0, 0, {s} > 6)",
    "let {b} = d3 - 1; let {s} = 12 / {b}; if({b} == 0, 0, {s})",
    "let {b} = d3 - 1; let {p} = (4 / {b})d2; ({p} count = 1) given {b} != 0",
    "let {b} = d3 - 1; let {p} = 2 of (4 / {b}); {b} given ({p} count = 1) > 5",
    "let {s} = d3; 1d{s}rr1 given {s} > 1",
    "let {unread} = 1 / (d2 - 1); 5",
    "let {p} = 2d[2000000000, 1]; if(({p} count = 1) >= 1, {p} keep highest 2, 0)",
    "let {p} = 2d[2000000000, 1]; {p} given ({p} count = 1) >= 1",
    "let {p} = 2d[2000000000, 1]; {p} count = 1",
    "let {p} = 2d3; let {b} = d2 - 1; if({b}, {p} count > (2 / {b}), 7)",
    "(d2 - 1) of (if(0, 1 / 0, d2)) + 0 of (1 / 0) + turns(1 / 0, 0, 5)",
    "pool(-2147483648, d[-2147483648, -2147483647], 2147483647, 2147483647)",
    "0 * 1d(1d2)rr1",
    /* fractions that cannot be put in whole numbers */
    "floor(1.5 * d[1000000000, 7])",
    "round(1 + d4 / d3) + trunc(-2 / (d3 / 2) - 0.25)",
    /* pools that meet */
    ("let {a} = 2d3; let {b} = 3d3; ({a} count pairs > {b}) - 10 * ({b} drop matching {a} keep "
     "highest)"),
    "let {a} = 2d3; let {n} = {a} count = 1; let {b} = {n}d3; {a} count pairs >= {b}",
    ("let {a} = 2d3; let {n} = d2; let {b} = {n}d3; pool({a}, {b}, d4) keep lowest 2 count pairs = "
     "{b}"),
    "let {b} = 2d2 explode = 2 separately; 2 of (2d3 keep > 1 count pairs < {b})",
};

START_TEST(corners_agree_three_ways) {
    ck_assert(compare_three_ways(corners[_i], 100000, true));
}
END_TEST

static const char *const own_pools[] = {
    "4d4",
    "pool(2d3, d4, 2) drop = 1",
    "(d3)d[-2, 0, 1, 2]",
    "draw 3 from [3 of 1, 2 of 2, 2 of 3]",
    "2d3 explode = 3 2 times separately",
};

/* Such a number is assumed by the deal, where a second one has the dice listed. */
START_TEST(clauses_that_need_a_number_from_their_own_pool_agree_three_ways) {
    static const char *const numbers[] = {"largest set",    "longest run",  "count >= 2",
                                          "count sets = 2", "keep highest", "keep lowest 2"};
    static const char *const uses[] = {
        "{p} count = {n}",
        "10 * {n} + ({p} keep sets = {n} keep highest)",
        "({p} drop lowest {n}) - ({p} keep > {n} keep lowest {n})",
        "({p} count <= {n}) + 5 * ({p} count = ({p} keep lowest))",
        "pool({p} keep >= {n}, d3) largest set given {n} != 1",
        "2 of ({p} count sets >= {n}) + d2",
    };
    for (size_t i = 0; i < COUNT_OF(numbers) * COUNT_OF(uses); i++) {
        char text[256];
        snprintf(text, sizeof text, "let {p} = %s; let {n} = {p} %s; %s", own_pools[_i],
                 numbers[i % COUNT_OF(numbers)], uses[i / COUNT_OF(numbers)]);
        ck_assert_msg(compare_three_ways(text, 100000, false), "%s", text);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, small_expressions_agree_three_ways, 0, COUNT_OF(small_styles));
    tcase_add_loop_test(tests, small_pools_agree_three_ways, 0, COUNT_OF(pool_styles));
    tcase_add_loop_test(tests, large_expressions_agree_with_their_samples, 0,
                        COUNT_OF(large_styles));
    tcase_add_loop_test(tests, clauses_that_need_a_number_from_their_own_pool_agree_three_ways, 0,
                        COUNT_OF(own_pools));
    tcase_add_loop_test(tests, corners_agree_three_ways, 0, COUNT_OF(corners));
}
