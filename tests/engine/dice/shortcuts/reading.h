/* Shortcuts for tests that expect an expression to be valid. The caller frees what they return. */
#pragma once

#include <parlor/dice.h>

parlor_expression *expression_of(const char *text);
parlor_function *function_of(const char *text);
char *long_form_of(const char *text);

parlor_seed seed_of(unsigned number);
parlor_roll *roll_of(const char *text, unsigned seed);
int32_t result_of(const char *text, unsigned seed);

/* `middle` between `times` copies of `before` and as many of `after`. */
char *repeated(const char *before, const char *middle, const char *after, size_t times);
