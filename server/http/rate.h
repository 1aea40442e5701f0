/* The rate limit: each client may make `per_second` requests a second, in bursts of ten seconds'
 * worth. Its memory is fixed. Not thread-safe. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct rate_limiter rate_limiter;

/* With `per_second` 0, it admits everything. */
rate_limiter *rate_limiter_new(int64_t per_second);
void rate_limiter_free(rate_limiter *limiter);

/* Whether a request may pass. One that may not costs the client nothing, and within a second
 * another may. */
bool rate_limiter_admits(rate_limiter *limiter, uint64_t client, int64_t now_microseconds);
