/* Every path and number of threads gives the counts, or the refusal, of a literal evaluation;
 * or, for what that does not know, of the plain code on one thread. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "account.h"
#include "common/buffer.h"
#include "generator/expression.h"
#include "literal.h"
#include "support/suite.h"

static bool is_literal = true;

/* Gives the account, for the caller to free(). */
static char *agreed_account(const char *text, parlor_sampling sampling) {
    parlor_function *function = function_of(text);
    char *expected = is_literal ? account_literally(function, &sampling)
                                : account_by_path(function, &sampling, PATH_PLAIN);
    for (sampler_path path = PATH_PLAIN; path <= sampler_best_path(); path++) {
        unsigned most_threads = path == sampler_best_path() ? 5 : 1;
        for (sampling.threads = 1; sampling.threads <= most_threads; sampling.threads += 2) {
            char *account = account_by_path(function, &sampling, path);
            ck_assert_msg(strcmp(account, expected) == 0,
                          "%.300s\npath %d, %u threads: %.200s\nliterally: %.200s", text, path,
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
            ck_assert_ptr_nonnull(strstr(refusal, "dice_budget_exhausted"));
            free(refusal);
        }
    }
    free(account);
    return dice > 0;
}

static const expression_style styles[] = {
    {.depth = 2, .count = 6, .size = 8, .limit = 3, .open_ended = true},
    {.depth = 4, .count = 3, .size = 6, .limit = 2, .wide = true},
    {.depth = 1, .count = 6, .size = 6, .limit = 3, .open_ended = true, .pools = true},
    {.depth = 0, .count = 12, .size = 50, .limit = 2, .wide = true, .pools = true},
    {.depth = 1, .count = 20, .size = 9000, .limit = 4, .wide = true, .open_ended = true},
};

START_TEST(generated_expressions_agree) {
    enum { EXPRESSIONS = 120 };
    int sampled = 0;
    is_literal = !styles[_i].pools;
    for (uint64_t seed = 0; seed < EXPRESSIONS; seed++) {
        char *text = generate_expression(styles[_i], seed);
        parlor_sampling sampling = sampling_of(515 + seed, text);
        sampling.dice_budget = 60000;
        sampled += agree_at_all_budgets(text, sampling);
        free(text);
    }
    is_literal = true;
    ck_assert_int_gt(sampled, EXPRESSIONS / 2);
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
    {"7", 300},
    /* sizes that reject many words, and the whole of 32 bits */
    {"2d1431655766 % 5 + 1d(1431655766 + 1d9) % 7", 3000},
    {"[-2147483648:2147483647] / 100000000", 3000},
    {"[-2147483647 - 1d2 + 1 : 2147483645 + 1d2] / 100000000 + [1d6:1d6]", 3000},
    /* clamping, which depends on the order of the dice */
    {"7d[-2147483648, -1500000000, -1, 0, 5, 1500000000, 2147483647]", 3000},
    {"9d[-2147483648, -1500000000, 0, 2147483647] drop lowest (1d3) drop highest (1d3)", 3000},
    {"3d[-2000000000, 1, 2000000000] explode != 1 unlimited times keep lowest 2", 3000},
    /* selections too large for plain code to sort, and then for vector code to store */
    {"1500d6 drop lowest 400 drop highest 300", 9},
    {"1500d3000 reroll < 900 keep highest 700 count > 2000", 9},
    {"1100d2000000000 keep lowest 30 drop lowest 1", 9},
    {"1100d[-2147483648, -7, 2147483647] explode = -7 unlimited times drop lowest 30", 9},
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
    "64d20min5 longest run + 65d3 largest set",
    "5d[-2147483648, 0, 2147483646, 2147483647] drop = 0 longest run",
    "d6 given (d4000) == 1",
};

START_TEST(chosen_pools_agree) {
    is_literal = false;
    ck_assert(agree_at_all_budgets(pools[_i],
                                   sampling_of(strstr(pools[_i], "4000") ? 20 : 3001, "pools")));
    is_literal = true;
}
END_TEST

#define EDGES                                                                                      \
    "1d[-2147483648, -2147483647, -65536, -46341, -3, -2, -1, 0, 1, 2, 3, 7, 30, 31, 32, 33, "     \
    "46341, 2147483646, 2147483647]"

static const char *const operations[] = {
    EDGES " + " EDGES,
    EDGES " - " EDGES,
    EDGES " * " EDGES,
    EDGES " / " EDGES,
    EDGES " % " EDGES,
    EDGES " ^ " EDGES,
    "floor(" EDGES " / " EDGES ")",
    "ceil(" EDGES " / " EDGES ")",
    "-" EDGES,
};

START_TEST(arithmetic_agrees_at_its_edges) {
    free(agreed_account(operations[_i], sampling_of(8000, "edges")));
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
    tcase_add_test(tests, long_and_deep_expressions_agree);
    tcase_add_test(tests, the_first_refusal_in_order_wins);
}
