/* What the benchmarks of exact work share. */
#pragma once

#include <parlor/dice.h>

/* Ends the program, naming `what`, unless the condition holds. */
void require(bool condition, const char *what);

double cpu_milliseconds(void);
parlor_function *function_of(const char *text);

/* From the text to the probabilities, the mean and the standard deviation. */
double time_solving(const char *text);
