/* Every path and number of threads gives the counts, or the refusal, of the evaluator on one
 * thread. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "account.h"
#include "common/buffer.h"
#include "generator/expression.h"
#include "support/suite.h"

/* Gives the account, for the caller to free(). */
static char *agreed_account(const char *text, parlor_sampling sampling) {
    parlor_function *function = function_of(text);
    char *expected = account_by_path(function, &sampling, PATH_PLAIN);
    for (sampler_path path = PATH_PORTABLE; path <= sampler_best_path(); path++) {
        unsigned most_threads = path == sampler_best_path() ? 5 : 1;
        for (sampling.threads = 1; sampling.threads <= most_threads; sampling.threads += 2) {
            char *account = account_by_path(function, &sampling, path);
            ck_assert_msg(strcmp(account, expected) == 0,
                          "%.300s\npath %d, %u threads: %.200s\nevaluator: %.200s", text, path,
                          sampling.threads, account, expected);
            free(account);
        }
    }
    parlor_function_free(function);
    return expected;
}

/* Also with a budget that is just enough, one short, and far short. Gives whether it sampled. */
static bool agree_at_all_budgets(const char *text, parlor_sampling sampling) {
    char *account = agreed_account(text, sampling);
    uint64_t dice = strtoull(account, NULL, 10);
    if (dice > 0) {
        sampling.dice_budget = dice;
        char *just_enough = agreed_account(text, sampling);
        ck_assert_msg(strcmp(just_enough, account) == 0, "%.300s: %.200s", text, just_enough);
        free(just_enough);
        const uint64_t short_budgets[] = {dice - 1, dice * 3 / 7};
        for (size_t i = 0; i < COUNT_OF(short_budgets); i++) {
            sampling.dice_budget = short_budgets[i];
            char *refusal = agreed_account(text, sampling);
            ck_assert_msg(strstr(refusal, "dice_budget_exhausted"), "%.300s: %.200s", text,
                          refusal);
            free(refusal);
        }
    }
    free(account);
    return dice > 0;
}

static const expression_style styles[] = {
    {.depth = 2, .count = 6, .size = 8, .limit = 3, .open_ended = true},
    {.depth = 2, .count = 3, .size = 6, .limit = 2, .wide = true},
    {.depth = 3, .count = 3, .size = 6, .limit = 2, .open_ended = true, .pools = true},
    {.depth = 1, .count = 6, .size = 6, .limit = 3, .open_ended = true, .pools = true},
    {.depth = 0, .count = 12, .size = 50, .limit = 2, .wide = true, .pools = true},
    {.depth = 1, .count = 20, .size = 9000, .limit = 4, .wide = true, .open_ended = true},
};

START_TEST(generated_expressions_agree) {
    enum { EXPRESSIONS = 120 };
    int sampled = 0;
    for (uint64_t seed = 0; seed < EXPRESSIONS; seed++) {
        char *text = generate_expression(styles[_i], seed);
        parlor_sampling sampling = sampling_of(515 + seed, text);
        sampling.dice_budget = 60000;
        sampled += agree_at_all_budgets(text, sampling);
        free(text);
    }
    ck_assert_int_gt(sampled, EXPRESSIONS / 5);
}
END_TEST

static const struct {
    const char *text;
    uint64_t samples;
} chosen[] = {
    /* shortcuts, and their near misses */
    {"3d6", 20011},
    {"4d6dl1 + 100 * 4d6dh1 + 10000 * 2d20kh", 3000},
    {"3d20kl + 100 * 5d8 drop lowest drop highest", 3000},
    {"1d6 drop lowest drop highest + 2d6 drop lowest drop highest + 1d6kh + 4d6kh2", 1000},
    {"4dF + 7d0 + 0d6 + 30d1 + 25d2 + 3d2047 + 3d2048", 1000},
    {"65536d3 - 65537d3", 9},
    {"5d6kh2 + 20 * 5d6kl2 + 400 * 6d4 drop lowest 2 drop highest 2", 1000},
    {"5d6 keep highest 2 drop highest + 10 * 5d6 keep lowest 2 drop lowest + 3d6 keep lowest 0",
     1000},
    {"(1d20 - 3)d6 drop highest + 100 * (1d3 - 1)dF drop lowest + (1d4)d6kh", 3000},
    {"4d6ro1kh3 + 20 * 2d6rr<=5 + 5d10!!kh3 + 3d2 explode = 2 30 times keep lowest", 3000},
    {"if(d2 - 1, 3d6!!>=4, 2d100 reroll < 90 5 times) + 2d6 reroll = 1 explode = 6", 3000},
    {"7", 300},
    /* rerolls that are drawn with their face */
    {"2d6rr<=2 + 20 * if(d2 - 1, 5d6rr3kh2, 3dFrr0) + 400 * (d4)d20rr>=3", 3000},
    {"4d100rr<=90 count > 95 + 3d6 reroll = 1 unlimited times explode = 6 separately", 3000},
    {"1d2047rr<=2000 + 5d6 reroll != 2 unlimited times largest set + 2d1000rr1", 3000},
    /* sizes that reject many words, and the whole of 32 bits */
    {"1d1431655766 % 5 + 1d(1431655766 + 1d9) % 7", 3000},
    {"[-2147483648:2147483647] / 100000000", 3000},
    {"[-2147483646 - 1d2 : 2147483645 + 1d2] / 100000000 + [1d6:1d6]", 3000},
    /* sums that may leave the range on the way, and come back */
    {"pool(d2, 2000000000, 2000000000, -2000000000, -2000000000)", 3000},
    {"60d[-90000000, 90000000] count > 0 + 40d[-55000000, 55000000]", 3000},
    /* selections too large for the evaluator to sort, and then for vector code to store */
    {"1500d6 drop lowest 400 drop highest 300", 9},
    {"1500d3000 reroll < 900 keep highest 700 count > 2000", 9},
    {"1100d20000000 keep lowest 30 drop lowest 1", 9},
    {"1100d[-214748, -7, 214748] explode = -7 unlimited times drop lowest 30", 9},
    {"(16380 + 1d5)d(1d5000000) reroll = 1 keep lowest (1d200)", 9},
    /* costs that are the same each time, though not plainly so */
    {"2d6 reroll < 7 3 times + (1d1)d4 explode > 4 unlimited times + [1:6]", 1000},
    /* costs that vary, across many blocks */
    {"(1d4)d6 drop lowest + 1d6!", 20011},
};

START_TEST(chosen_expressions_agree) {
    bool rolls = strcmp(chosen[_i].text, "7") != 0;
    parlor_sampling sampling = sampling_of(chosen[_i].samples, "chosen");
    ck_assert(agree_at_all_budgets(chosen[_i].text, sampling) == rolls);
}
END_TEST

static const char *const pools[] = {
    "let {p} = 5d6; ({p} count sets = 3) and ({p} count sets = 2) or ({p} longest run) == 5",
    "let {p} = pool((d3)d6, d8, 4) drop = 1; {p} keep sets >= 2 + 100 * ({p} largest set)",
    "let {p} = 6 of (4d6kh3); if({p} > 70, {p} drop lowest 2, d4) given ({p} count >= 15) >= 1",
    "pool(d6, dF, (d2)d4) drop = 1 keep highest 2 + 100 * (pool(dF, d3) keep > 0 keep lowest 2)",
    "let {p} = 3d[-2147483648, 0, 2147483647] drop = 0; ({p} keep lowest) < ({p} keep highest)",
    "64d20min5 longest run + 65d3 largest set",
    "5d[-2147483648, 0, 2147483646, 2147483647] drop = 0 longest run",
    "let {a} = d4000; d6 given {a} == 1",
    ("7d10!kh4 + 3d4 reroll = 1 explode >= 3 2 times separately count = 4 + 100 * (90d6!>=5 count "
     "> "
     "3)"),
    "let {p} = 20d2!; let {q} = 9d3!; pool({p}, {q}) longest run + ({q} count pairs > {p})",
    ("draw 7 from [24 of 1, 36 of 0] + 10 * (draw (d6) from [(d3) of 5, 0 of 9, 2, 3] keep highest "
     "2)"),
    "turns(if(d20 >= 8, (d2) of (d8), 0), 2d6) + 100 * turns(dF, 3, d9)",
    "let {b} = d6 - 1; let {s} = 12 / {b}; {s}d4 given {b} != 0",
    "let {b} = d6 - 1; let {s} = 12 / {b}; {s} given if({b} == 0, 0, {s} > 2)",
};

START_TEST(chosen_pools_agree) {
    ck_assert(agree_at_all_budgets(pools[_i],
                                   sampling_of(strstr(pools[_i], "4000") ? 20 : 3001, "pools")));
}
END_TEST

/* A pool that is listed draws the same dice, and keeps them by other means. */
static const char *const selections[][2] = {
    {"1500d6", "drop lowest 400 drop highest 300"},
    {"1500d3000 reroll < 900", "keep highest 700 count > 2000"},
    {"1100d2000000000", "keep lowest 30 drop lowest 27"},
    {"1100d[-214748, -7, 214748] explode = -7 unlimited times", "drop lowest 30"},
};

START_TEST(a_pool_too_large_to_sort_keeps_the_same_dice) {
    char *accounts[2];
    for (int i = 0; i < 2; i++) {
        char text[128];
        snprintf(text, sizeof text, i ? "pool(%s) %s" : "%s %s", selections[_i][0],
                 selections[_i][1]);
        accounts[i] = agreed_account(text, sampling_of(9, "ranked"));
    }
    ck_assert_ptr_nonnull(strstr(accounts[0], " dice;"));
    ck_assert_str_eq(accounts[0], accounts[1]);
    free(accounts[0]);
    free(accounts[1]);
}
END_TEST

static const int32_t edges[] = {
    INT32_MIN, -INT32_MAX, -65536, -46341,        -3,       -2, -1, 0, 1, 2, 3, 4, 7, 30,
    31,        32,         46341,  INT32_MAX - 1, INT32_MAX};
static const char *const operations[][3] = {
    {"", "+", ""},
    {"", "-", ""},
    {"", "*", ""},
    {"", "/", ""},
    {"", "%", ""},
    {"", "^", ""},
    {"floor(", "/", ")"},
    {"ceil(", "/", ")"},
    {"round(", "/", ")"},
    {"-", "+ 0 *", ""},
    {"abs(", ") + (0 *", ")"},
};

/* Each pair has a call of its own, since one fault would refuse the rest. The branch that is never
 * taken widens the bounds, so that every check is made. */
START_TEST(arithmetic_agrees_at_its_edges) {
    for (size_t i = 0; i < COUNT_OF(edges) * COUNT_OF(edges); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "%sif(d[-1, 1], d[%d], -2147483648) %s if(d[-1, 1], d[%d], 0)%s",
                 operations[_i][0], edges[i / COUNT_OF(edges)], operations[_i][1],
                 edges[i % COUNT_OF(edges)], operations[_i][2]);
        free(agreed_account(text, sampling_of(16, "edges")));
    }
}
END_TEST

START_TEST(long_and_deep_expressions_agree) {
    buffer text = {0};
    for (int i = 0; i < 60; i++) {
        buffer_printf(&text, "{%d}@(1d6) - (", i);
    }
    for (int i = 0; i < 250; i++) {
        buffer_printf(&text, "{%d} + d4 +", i % 60);
    }
    buffer_printf(&text, "1");
    for (int i = 0; i < 60; i++) {
        buffer_printf(&text, ")");
    }
    char *expression = buffer_take(&text);
    ck_assert(agree_at_all_budgets(expression, sampling_of(300, "long")));
    free(expression);
}
END_TEST

/* All three refusals are near at about the same sample, so each is the first for some seed. */
START_TEST(the_first_refusal_in_order_wins) {
    static const char *const codes[] = {"never_ends", "dice_budget", "too_many_outcomes"};
    int wins[COUNT_OF(codes)] = {0};
    for (int seed = 0; seed < 60; seed++) {
        char seed_text[16];
        snprintf(seed_text, sizeof seed_text, "%d", seed);
        parlor_sampling sampling = sampling_of(10000, seed_text);
        sampling.dice_budget = 9010;
        sampling.max_outcomes = 2850;
        char *account = agreed_account("1d30000 + 1d(1d6000) reroll = 1 unlimited times", sampling);
        for (size_t i = 0; i < COUNT_OF(codes); i++) {
            wins[i] += strstr(account, codes[i]) == account;
        }
        free(account);
    }
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        ck_assert_msg(wins[i] > 0, "%s never came first", codes[i]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, generated_expressions_agree, 0, COUNT_OF(styles));
    tcase_add_loop_test(tests, chosen_expressions_agree, 0, COUNT_OF(chosen));
    tcase_add_loop_test(tests, chosen_pools_agree, 0, COUNT_OF(pools));
    tcase_add_loop_test(tests, arithmetic_agrees_at_its_edges, 0, COUNT_OF(operations));
    tcase_add_loop_test(tests, a_pool_too_large_to_sort_keeps_the_same_dice, 0,
                        COUNT_OF(selections));
    tcase_add_test(tests, long_and_deep_expressions_agree);
    tcase_add_test(tests, the_first_refusal_in_order_wins);
}
