/* Why a request was refused: what becomes an application/problem+json reply (RFC 9457).
 *
 * A function that can refuse takes a zeroed problem last, and returns false or NULL once it has
 * filled it in. Whoever declared the problem then owes it a problem_clear(). */
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef struct problem {
    int status;       /* HTTP's; 0 while nothing is wrong */
    const char *code; /* static */
    char detail[768];
    json_t *members; /* any more of them, such as `pointer` and `span` */
} problem;

/* Fills in a problem and is false, so that a caller can write `return refuse(...)`. */
#define refuse(problem, status, code, ...) (problem_set(problem, status, code, __VA_ARGS__), false)

/* The same for a 400 `bad_request` that is the fault of the field at `pointer`. */
#define refuse_field(problem, pointer, ...)                                                        \
    (problem_set(problem, 400, "bad_request", __VA_ARGS__), problem_point(problem, "%s", pointer), \
     false)

/* Replaces whatever the problem held. Its old detail may be one of the arguments. */
void problem_set(problem *problem, int status, const char *code, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Names the field at fault, as a JSON pointer such as "/garden/2/1". */
void problem_point(problem *problem, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds a member, taking the reference to `value`. */
void problem_add(problem *problem, const char *name, json_t *value);

/* A new reference to the problem as JSON. */
json_t *problem_to_json(const problem *problem);

void problem_clear(problem *problem);
