/* Sampling as the rules read: one evaluation after another, every die stored, sorted and added with
 * clamping, and nothing foreseen. It shares with the sampler only how a lane draws a face. */
#pragma once

#include <parlor/dice.h>

/* An account, as in account.h. Memory grows with the samples and with the largest pool. */
char *account_literally(const parlor_function *function, const parlor_sampling *sampling);
