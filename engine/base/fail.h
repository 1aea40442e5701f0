/* Filling in a parlor_error. Each of these has the value `status`, so a caller can write
 * `return fail(...)`. They are macros so that static analysis can see that. */
#pragma once

#include <parlor/error.h>

#define fail(error, status, ...) (error_set(error, status, NULL, __VA_ARGS__), (status))

/* `span` is a parlor_span. */
#define fail_at(error, status, span, ...)                                                          \
    (error_set(error, status, (const parlor_span[]){span}, __VA_ARGS__), (status))

#define fail_no_memory(error) fail(error, PARLOR_NO_MEMORY, "There is not enough memory.")

void error_set(parlor_error *error, parlor_status status, const parlor_span *span,
               const char *format, ...) __attribute__((format(printf, 4, 5)));

/* The span, in code points, of the bytes from `start` up to `end` within `text`. */
parlor_span span_within(const char *text, const char *start, const char *end);
