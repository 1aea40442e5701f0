#include "shortcuts/reading.h"

#include <check.h>
#include <stdio.h>

#include "common/buffer.h"

parlor_expression *expression_of(const char *text) {
    parlor_expression *expression = NULL;
    parlor_error error;
    if (parlor_expression_parse(text, NULL, &expression, &error) != PARLOR_OK) {
        ck_abort_msg("%.200s: %s", text, error.message);
    }
    return expression;
}

parlor_function *function_of(const char *text) {
    parlor_expression *expression = expression_of(text);
    parlor_function *function = NULL;
    parlor_error error;
    if (parlor_function_bind(expression, NULL, &function, &error) != PARLOR_OK) {
        ck_abort_msg("%.200s: %s", text, error.message);
    }
    parlor_expression_free(expression);
    return function;
}

char *long_form_of(const char *text) {
    parlor_expression *expression = expression_of(text);
    char *printed = parlor_expression_print(expression);
    parlor_expression_free(expression);
    return printed;
}

parlor_seed seed_of(unsigned number) {
    char text[16];
    snprintf(text, sizeof text, "%u", number);
    return parlor_seed_from_text(text);
}

parlor_roll *roll_of(const char *text, unsigned seed) {
    parlor_function *function = function_of(text);
    parlor_seed bytes = seed_of(seed);
    parlor_roll *roll = NULL;
    parlor_error error;
    if (parlor_function_roll(function, &bytes, 10000, &roll, NULL, &error) != PARLOR_OK) {
        ck_abort_msg("%.200s: %s", text, error.message);
    }
    parlor_function_free(function);
    return roll;
}

int32_t result_of(const char *text, unsigned seed) {
    parlor_roll *roll = roll_of(text, seed);
    int32_t result = parlor_roll_result(roll);
    parlor_roll_free(roll);
    return result;
}

char *repeated(const char *before, const char *middle, const char *after, size_t times) {
    buffer text = {0};
    for (size_t i = 0; i < times; i++) {
        buffer_add(&text, before);
    }
    buffer_add(&text, middle);
    for (size_t i = 0; i < times; i++) {
        buffer_add(&text, after);
    }
    return buffer_take(&text);
}
