#pragma once

#include "sampler/block.h"

/* parlor_function_sample() by a path of the caller's choice, for tests and benchmarks. */
parlor_status sample_by_path(const parlor_function *function, const parlor_sampling *sampling,
                             sampler_path path, parlor_sample **sample, parlor_shortfall *shortfall,
                             parlor_error *error);
