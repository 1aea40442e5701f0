/* A number that bounds what clients may ask, declared beside the code that enforces it.
 *
 * The limit `body_bytes` is set by `--body-bytes` or PARLOR_BODY_BYTES and shown by GET /v1. One
 * with no range is fixed and has no flag. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct limit {
    const char *name;
    _Atomic int64_t value;
    int64_t least;
    int64_t most;
    const char *help; /* for --help: a phrase of at most 60 characters */
    bool is_given;    /* by a flag or a variable */
} limit;
