/* Shortcuts for running programs. The caller frees the results. */
#pragma once

#include <parlor/dice_program.h>

#define CALL_LIMITS ((parlor_running){PARLOR_DICE_CALL_STEPS, PARLOR_DICE_CALL_BYTES, 100000})

/* Parses and runs. `results` and `cost` may be NULL. */
parlor_status try_program(const char *text, parlor_running running, parlor_results **results,
                          parlor_program_cost *cost, parlor_error *error);

parlor_results *results_of(const char *text);
uint64_t steps_of(const char *text);

void assert_close(double found, double expected, const char *what);

/* The two have the same outputs, but for their names. */
void assert_same_outputs(const char *text, const char *other);
