#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const parlor_solving call_limits = {PARLOR_DICE_CALL_STEPS, PARLOR_DICE_CALL_BYTES, 100000};

void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "Failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

parlor_function *function_of(const char *text) {
    parlor_expression *expression = NULL;
    parlor_function *function = NULL;
    require(parlor_expression_parse(text, NULL, &expression, NULL) == PARLOR_OK &&
                parlor_function_bind(expression, NULL, &function, NULL) == PARLOR_OK,
            text);
    parlor_expression_free(expression);
    return function;
}

double time_solving(const char *text) {
    double start = cpu_milliseconds();
    parlor_function *function = function_of(text);
    parlor_distribution *distribution = NULL;
    require(parlor_function_solve(function, &call_limits, &distribution, NULL) == PARLOR_OK, text);
    parlor_distribution_free(distribution);
    parlor_function_free(function);
    return cpu_milliseconds() - start;
}
