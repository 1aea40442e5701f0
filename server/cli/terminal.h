/* What the commands print in the same way. */
#pragma once

#include <stdint.h>

#include "base/problem.h"

/* Prints "parlor: MESSAGE" on standard error, and returns `status`. */
int complain(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints "parlor: SUBJECT: DETAIL", clears the fault, and returns EXIT_FAILURE. */
int report_fault(const char *subject, problem *fault);

/* Replaces control characters, so that a quotation from a file cannot drive the terminal. */
void make_printable(char *text);

/* One line on standard output. */
void print_json(const json_t *value);

/* A line on standard error that is written over, if that is a terminal and the work is slow. */
typedef struct progress_line {
    int64_t due;
    bool is_shown;
} progress_line;

progress_line progress_begin(void);

/* Whether it is time to write the line again, which the caller then starts with a "\r". */
bool progress_is_due(progress_line *line);
void progress_end(const progress_line *line);
