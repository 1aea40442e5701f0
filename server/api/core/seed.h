/* Seeds between JSON and the engine. */
#pragma once

#include <parlor/random.h>

#include "base/problem.h"

/* Reads the `seed` of a request, which is text or an integer, or draws one if it has none. */
bool seed_read(const json_t *request, parlor_seed *seed, problem *problem);

json_t *seed_to_json(const parlor_seed *seed);

/* The stream for one purpose and turn, from a seed as a session has it. */
parlor_random seed_stream(const char *seed, const char *purpose, int64_t turn);
