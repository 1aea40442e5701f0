/* Each quick way of finding odds, against going through the rolls one by one, and against the exact
 * weights of the same question as an expression. */
#include <stdlib.h>

#include "common/buffer.h"
#include "running.h"
#include "shortcuts/reading.h"
#include "support/suite.h"

/* Values in a run, a stride apart or scattered; even or lopsided. */
static void add_random_die(buffer *out, parlor_random *random, uint32_t most_faces) {
    static const int64_t strides[] = {1, 1, 1, 3, 1000003};
    int64_t stride = strides[parlor_random_below(random, COUNT_OF(strides))];
    uint32_t gaps = 1 + parlor_random_below(random, 2) * parlor_random_below(random, 60);
    uint32_t repeats = 1 + parlor_random_below(random, 2) * 30;
    int64_t value = (int64_t)parlor_random_below(random, 9) - 6;
    buffer_add(out, "d{");
    for (uint32_t faces = 1 + parlor_random_below(random, most_faces); faces > 0; faces--) {
        buffer_printf(out, "%lld:%u,", (long long)value, 1 + parlor_random_below(random, repeats));
        value += stride * (1 + parlor_random_below(random, gaps));
    }
    buffer_add(out, "} ");
}

/* A question about the dice A and B, the pools P and Q and a small number K; the same question as a
 * function's parameters, body and arguments; and the most faces that a die may have. */
static const struct {
    const char *quick;
    const char *plain;
    uint32_t faces;
} questions[] = {
#define OF_TWO(op)                                                                                 \
    { "A " op " B", "X:n Y:n { result: X " op " Y } output [f (A) (B)]", 70 }
    OF_TWO("+"),
    OF_TWO("-"),
    OF_TWO("*"),
    OF_TWO("/"),
    OF_TWO("="),
    OF_TWO("!="),
    OF_TWO("<"),
    OF_TWO(">="),
    OF_TWO("&"),
    OF_TWO("|"),
    {"[highest of A and B]", "X:n Y:n { if X > Y { result: X } result: Y } output [f (A) (B)]", 30},
    {"[lowest of A and B]", "X:n Y:n { if X < Y { result: X } result: Y } output [f (A) (B)]", 30},
    {"P", "S:s { result: S } output [f P]", 7},
    {"3dA", "S:s { result: S } output [f 3dA]", 50},
    {"(d5 - 2)dA", "N:n { result: NdA } output [f d5 - 2]", 7},
    {"{K, K, 2, 5}@P", "S:s { result: {K, K, 2, 5}@S } output [f P]", 7},
    {"[highest K of P]", "S:s { result: {1..K}@S } output [f P]", 7},
    {"[lowest K of P]", "S:s { result: {1..K}@[reverse S] } output [f P]", 7},
    {"[highest K of P and Q]", "S:s T:s { result: {1..K}@[sort {S, T}] } output [f P Q]", 4},
    {"[lowest K of P and Q and d4]",
     "S:s T:s U:s { result: {1..K}@[reverse [sort {S, T, U}]] } output [f P Q (d4)]", 3},
    {"[count {B, K, K} in P]", "S:s { result: [count {B, K, K} in S] } output [f P]", 7},
    {"[P contains B]", "S:s N:n { result: (S = N) > 0 } output [f P B]", 4},
    {"[explode A]",
     "N:n L:n { if L & N = [maximum of A] { result: N + [f A L - 1] } result: N } output [f A 2]",
     20},
};

START_TEST(a_quick_way_agrees_with_every_roll) {
    parlor_seed seed = parlor_seed_from_text("programs");
    parlor_random random;
    parlor_random_init(&random, &seed, "dice", (uint32_t)_i);
    for (int trial = 0; trial < 150; trial++) {
        buffer quick = {0};
        buffer plain = {0};
        for (const char *name = "AB"; *name; name++) {
            buffer_printf(&quick, "%c: ", *name);
            add_random_die(&quick, &random, questions[_i].faces);
        }
        buffer_printf(&quick, "P: %udA ", 1 + parlor_random_below(&random, 7));
        buffer_printf(&quick, "Q: %udB ", 1 + parlor_random_below(&random, 4));
        buffer_printf(&quick, "K: %u ", parlor_random_below(&random, 8));
        buffer_printf(&plain, "%s function: f %s", quick.text, questions[_i].plain);
        buffer_printf(&quick, "output %s", questions[_i].quick);
        assert_same_outputs(quick.text, plain.text);
        buffer_free(&quick);
        buffer_free(&plain);
    }
}
END_TEST

static const char *const large[][2] = {
    {"output 500d6", "500d6"},
    {"loop N over {1..40} { X: Nd12 + 0 } output X - 7d100", "40d12 - 7d100"},
    {"output 170d70", "170d70"},
    {"output [count {9, 10} in 900d10]", "900d10 count >= 9"},
    {"output [highest 30 of 200d20]", "200d20kh30"},
    {"output [lowest 99 of 100d6]", "100d6kl99"},
    {"function: f S:s { result: S } output [f 4000d2]", "4000d2"},
    {"function: f S:s { result: S } output [f 400d3]", "400d3"},
    {"output d3000 / d3000", "d3000 / d3000"},
    {"function: f N:n { if N > 1500 { result: N } } output [f 300d6]",
     "let {n} = 300d6; {n} given {n} > 1500"},
};

START_TEST(small_chances_keep_their_precision) {
    parlor_results *results = results_of(large[_i][0]);
    const parlor_output *output = parlor_results_output(results, 0);
    parlor_function *function = function_of(large[_i][1]);
    parlor_solving limits = {PARLOR_DICE_JOB_STEPS, PARLOR_DICE_JOB_BYTES, 100000};
    parlor_distribution *exact = NULL;
    ck_assert_int_eq(parlor_function_solve(function, &limits, &exact, NULL), PARLOR_OK);
    parlor_summary summary = parlor_distribution_summary(exact);
    ck_assert_uint_eq(output->row_count, summary.outcome_count);
    assert_close(output->mean, summary.mean, "mean");
    assert_close(output->stddev, summary.stddev, "stddev");
    for (size_t i = 0; i < output->row_count; i++) {
        parlor_outcome expected = parlor_distribution_outcome(exact, i);
        assert_close((double)output->rows[i].value, expected.value, "value");
        assert_close(output->rows[i].probability, expected.probability, "probability");
        assert_close(output->rows[i].at_most, expected.at_most, "at_most");
        assert_close(output->rows[i].at_least, expected.at_least, "at_least");
    }
    parlor_distribution_free(exact);
    parlor_function_free(function);
    parlor_results_free(results);
}
END_TEST

static const char *const spoilt[] = {
    "function: f N:n { if N > 5990 { result: N } } output [f 1000d6]",
    "function: f S:s { if S + 0 > 7990 { result: S } } output [f 4000d2]",
    /* The chance of 1 starts at a half but for rounding, and a majority drives it away from there.
     */
    "X: d7 + d9 > d7 + d9 + d2 - 2 loop N over {1..70} { X: X + X + X >= 2 } output X",
};

START_TEST(odds_that_rounding_would_spoil_are_refused) {
    parlor_program_cost cost;
    ck_assert_int_eq(try_program(spoilt[_i], CALL_LIMITS, NULL, &cost, NULL), PARLOR_TOO_COSTLY);
    ck_assert(cost.steps == UINT64_MAX);
}
END_TEST

START_TEST(a_die_that_settles_may_be_fed_into_itself) {
    assert_same_outputs("X: d3 loop N over {1..200} { X: (X + X = 2) * 0 + d3 } output X",
                        "output d3");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_quick_way_agrees_with_every_roll, 0, COUNT_OF(questions));
    tcase_add_loop_test(tests, small_chances_keep_their_precision, 0, COUNT_OF(large));
    tcase_add_loop_test(tests, odds_that_rounding_would_spoil_are_refused, 0, COUNT_OF(spoilt));
    tcase_add_test(tests, a_die_that_settles_may_be_fed_into_itself);
}
