/* What came of sampling, as one line of text that tests can compare and people can read. */
#pragma once

#include "sampler/block.h"
#include "shortcuts/reading.h"

/* With no limit on dice, and the server's on outcomes. */
parlor_sampling sampling_of(uint64_t samples, const char *seed);

/* Fails the test if the sampling is refused. */
parlor_sample *sample_of(const char *text, parlor_sampling sampling);

/* These give "30 dice; 3:1 4:9" or a refusal's code and figures, for the caller to free(). */
char *account_of_sample(const parlor_sample *sample, uint64_t dice);
char *account_of_refusal(const parlor_error *error, const parlor_shortfall *shortfall);
char *account_by_path(const parlor_function *function, const parlor_sampling *sampling,
                      sampler_path path);
