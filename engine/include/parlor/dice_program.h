/* Programs in the language of AnyDice, which has functions, loops and several outputs.
 *
 *     text --parse--> program --run--> results: named outputs, and warnings
 *
 * Neither object changes once it is made, so threads may share them. Each has its own _free
 * function, which accepts NULL, and the results do not need the program. A pointer that an accessor
 * returns lasts as long as its object. Nothing here recurses, so any thread's stack will do. */
#ifndef PARLOR_DICE_PROGRAM_H
#define PARLOR_DICE_PROGRAM_H

#include <parlor/dice.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PARLOR_PROGRAM_MAX_BYTES = 65536,
    PARLOR_PROGRAM_MAX_OUTPUTS = 10000,
    PARLOR_PROGRAM_MAX_DEPTH = 100000, /* of calls within calls, whatever a program sets */
};

typedef struct parlor_program parlor_program;

/* Fails with PARLOR_BAD_PROGRAM and a span. */
parlor_status parlor_program_parse(const char *text, parlor_program **program, parlor_error *error);
void parlor_program_free(parlor_program *program);

/* Whether a text has a statement that only a program can have, even if it has mistakes too. */
bool parlor_text_is_program(const char *text);

/* The line of a text on which a span starts, from 1. */
size_t parlor_text_line(const char *text, parlor_span span);

/* Work is counted as it is done, and the count is the same on every machine. */
typedef struct parlor_running {
    uint64_t max_steps; /* a step is about a nanosecond; see PARLOR_DICE_CALL_STEPS */
    uint64_t max_bytes;
    size_t max_outcomes; /* of any one output */
    parlor_progress progress;
} parlor_running;

/* What a run took. If it was too costly, what it would take, judged from how far it got; UINT64_MAX
 * if no limit would do. */
typedef struct parlor_program_cost {
    uint64_t steps;
    uint64_t bytes;
} parlor_program_cost;

typedef struct parlor_results parlor_results;

/* Fails with PARLOR_BAD_PROGRAM, PARLOR_OVERFLOW, PARLOR_TOO_COSTLY, PARLOR_TOO_MANY_OUTCOMES or
 * PARLOR_CANCELLED, and the span that was being worked out. `cost` may be NULL. */
parlor_status parlor_program_run(const parlor_program *program, const parlor_running *running,
                                 parlor_results **results, parlor_program_cost *cost,
                                 parlor_error *error);
void parlor_results_free(parlor_results *results);

/* Each chance is right to a part in 10^9 if it is above 1e-250. One below that may be given as 0.
 */
typedef struct parlor_output_row {
    int64_t value;
    double probability;
    double at_most;
    double at_least;
} parlor_output_row;

typedef struct parlor_output {
    const char *name;
    const parlor_output_row *rows; /* one for each value that is possible, ascending */
    size_t row_count;              /* 0 for the empty die */
    double mean;
    double stddev;
} parlor_output;

/* Each of these lists gives NULL past its end. A code has at most one warning, at its first place:
 * "division_by_zero", "depth_reached" or "no_output". */
const parlor_output *parlor_results_output(const parlor_results *results, size_t index);
const parlor_warning *parlor_results_warning(const parlor_results *results, size_t index);

/* The lowest value whose `at_most` reaches `p`, but for rounding. The output is not empty. */
int64_t parlor_output_quantile(const parlor_output *output, double p);

#ifdef __cplusplus
}
#endif
#endif
