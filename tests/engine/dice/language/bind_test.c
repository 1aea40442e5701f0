/* Inputs, and what the sampler and the solver may assume of a bound function. */
#include <stdlib.h>
#include <string.h>

#include "generator/expression.h"
#include "language/decimal.h"
#include "language/function.h"
#include "shortcuts/reading.h"
#include "support/suite.h"

/* Binds an expression that has no dice, and gives its value. */
static parlor_status bind(const char *text, parlor_inputs inputs, int32_t *value,
                          parlor_error *error) {
    parlor_expression *expression = expression_of(text);
    parlor_function *function = NULL;
    parlor_status status = parlor_function_bind(expression, &inputs, &function, error);
    if (status == PARLOR_OK) {
        ck_assert_uint_eq(function->tree.node_count, 1);
        *value = function->tree.nodes[0].value;
    }
    parlor_function_free(function);
    parlor_expression_free(expression);
    return status;
}

START_TEST(names_take_their_inputs) {
    const parlor_variable variables[] = {{" hit\t dice", 100}, {"a", 7}, {"unused", 1}, {"t", 9}};
    parlor_inputs inputs = {(int32_t[]){5, 3}, 2, variables, COUNT_OF(variables)};
    int32_t value = 0;
    ck_assert_int_eq(bind("{a}, {b}: {t}@({a} - {b}) * {hit dice} + {t}", inputs, &value, NULL),
                     PARLOR_OK);
    ck_assert_int_eq(value, 202);
}
END_TEST

START_TEST(names_are_listed) {
    parlor_expression *expression = expression_of("{p}: {v} + {t}@({p}) + {w} + {v}");
    ck_assert_str_eq(parlor_expression_parameter(expression, 0), "p");
    ck_assert_ptr_null(parlor_expression_parameter(expression, 1));
    ck_assert_str_eq(parlor_expression_variable(expression, 0), "v");
    ck_assert_str_eq(parlor_expression_variable(expression, 1), "w");
    ck_assert_ptr_null(parlor_expression_variable(expression, 2));
    parlor_expression_free(expression);
}
END_TEST

START_TEST(wrong_inputs_are_refused) {
    int32_t value = 0;
    parlor_error error;
    ck_assert_int_eq(bind("{a}: 1", (parlor_inputs){0}, &value, &error), PARLOR_BAD_ARITY);
    ck_assert_int_eq(bind("1", (parlor_inputs){&value, 1}, &value, &error), PARLOR_BAD_ARITY);

    const parlor_variable variables[] = {{"Str", 1}, {" Str", 2}};
    parlor_inputs both = {.variables = variables, .variable_count = 2};
    ck_assert_int_eq(bind("{Str}", both, &value, &error), PARLOR_BAD_ARGUMENT);
    ck_assert_int_eq(bind("0 * {str}", both, &value, &error), PARLOR_UNSET_VARIABLE);
    ck_assert_uint_eq(error.span.start, 4);
    ck_assert_ptr_nonnull(strstr(error.message, "`Str`"));
    ck_assert_int_eq(bind("2d{0,0,1}", both, &value, &error), PARLOR_UNSET_VARIABLE);
    ck_assert_ptr_nonnull(strstr(error.message, "`2d[0, 0, 1]`"));
}
END_TEST

START_TEST(only_bindings_of_dice_that_are_read_remain) {
    parlor_function *function =
        function_of("{n}@(1 + 1)d{unread}@(d4) + {kept}@(d6) * {kept} - {n}");
    unsigned bindings = 0;
    for (uint32_t i = 0; i < function->tree.node_count; i++) {
        bindings += function->tree.nodes[i].op == DICE_BIND;
    }
    ck_assert_uint_eq(bindings, 1);
    ck_assert_int_eq(function->tree.nodes[dice_root(&function->tree)].high, 8 + 36 - 2);
    parlor_function_free(function);
}
END_TEST

START_TEST(rolls_stay_within_the_bounds) {
    unsigned rolled = 0;
    for (unsigned i = 0; i < 4000; i++) {
        char *text = generate_expression((expression_style){1 + i % 3, 3, 4, 2, i % 2, true}, i);
        parlor_function *function = function_of(text);
        const dice_node *root = &function->tree.nodes[dice_root(&function->tree)];
        for (unsigned turn = 0; turn < 10; turn++) {
            parlor_seed seed = seed_of(turn);
            parlor_roll *roll = NULL;
            if (parlor_function_roll(function, &seed, 500, &roll, NULL, NULL) == PARLOR_OK) {
                rolled++;
                if (parlor_roll_result(roll) < root->low || parlor_roll_result(roll) > root->high) {
                    ck_abort_msg("%s gave %d", text, parlor_roll_result(roll));
                }
            }
            parlor_roll_free(roll);
        }
        parlor_function_free(function);
        free(text);
    }
    ck_assert_uint_gt(rolled, 20000);
}
END_TEST

static const struct {
    double p;
    uint64_t total;
    uint64_t needed;
} shares[] = {
    {0.05, 20, 1},
    {0.07, 100, 7},
    {0.1 + 0.2, 10, 4},
    {0, 9, 0},
    {1, 9, 9},
    {5e-324, 99, 1},
    {0.5, UINT64_MAX, 1ULL << 63},
};

START_TEST(a_probability_is_its_shortest_decimal) {
    ck_assert_uint_eq(dice_decimal_share(dice_decimal_of(shares[_i].p), shares[_i].total),
                      shares[_i].needed);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, names_take_their_inputs);
    tcase_add_test(tests, names_are_listed);
    tcase_add_test(tests, wrong_inputs_are_refused);
    tcase_add_test(tests, only_bindings_of_dice_that_are_read_remain);
    tcase_add_test(tests, rolls_stay_within_the_bounds);
    tcase_add_loop_test(tests, a_probability_is_its_shortest_decimal, 0, COUNT_OF(shares));
}
