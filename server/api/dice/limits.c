#include "dice/limits.h"

#include "base/clock.h"

#define MILLION INT64_C(1000000)
#define BILLION (1000 * MILLION)
#define TRILLION (1000 * BILLION)

/* Below 2^53, so that every client reads the counts exactly. */
#define MOST (9000 * TRILLION)

dice_allowance call_allowance = {
    "call",
    {"call_samples", 10 * MILLION, 1, MOST, "samples in one call"},
    {"call_dice", BILLION, 0, MOST, "dice that one call may roll"},
    {"call_operations", 6 * BILLION, 0, MOST, "a call's sampling work, in plain dice"},
    {"call_exact_steps", PARLOR_DICE_CALL_STEPS, 0, MOST,
     "a call's exact work, in about nanoseconds"},
    {"call_exact_bytes", PARLOR_DICE_CALL_BYTES, 0, TRILLION, "memory for a call's exact work"},
    {"call_seconds", 5, 1, 3600, "how long a call may compute"},
};

dice_allowance job_allowance = {
    "job",
    {"job_samples", 100 * BILLION, 1, MOST, "samples in one job"},
    {"job_dice", TRILLION, 0, MOST, "dice that one job may roll"},
    {"job_operations", 2 * TRILLION, 0, MOST, "a job's sampling work, in plain dice"},
    {"job_exact_steps", PARLOR_DICE_JOB_STEPS, 0, MOST, "a job's exact work, in about nanoseconds"},
    {"job_exact_bytes", PARLOR_DICE_JOB_BYTES, 0, TRILLION, "memory for a job's exact work"},
    {"job_seconds", 600, 1, 7 * 86400, "how long a job may compute"},
};

limit expression_bytes = {"expression_bytes", PARLOR_EXPRESSION_DEFAULT_BYTES, 1, 65536,
                          "length of a dice expression"};
limit expression_depth = {"expression_depth", PARLOR_EXPRESSION_DEFAULT_DEPTH, 1, 256,
                          "how deep a dice expression may nest"};
limit roll_dice = {"roll_dice", 10000};
limit most_outcomes = {"outcomes", 100000, 1, 10 * MILLION, "distinct outcomes in an estimate"};
limit job_threads = {"job_threads", 64, 1, 1024,
                     "threads that a job samples on, up to one per core"};

limit *const dice_limits[] = {
    &expression_bytes,
    &expression_depth,
    &roll_dice,
    &most_outcomes,
    &call_allowance.samples,
    &call_allowance.dice,
    &call_allowance.operations,
    &call_allowance.steps,
    &call_allowance.bytes,
    &call_allowance.seconds,
    &job_allowance.samples,
    &job_allowance.dice,
    &job_allowance.operations,
    &job_allowance.steps,
    &job_allowance.bytes,
    &job_allowance.seconds,
    &job_threads,
    NULL,
};

parlor_expression_limits dice_expression_limits(void) {
    return (parlor_expression_limits){(size_t)expression_bytes.value,
                                      (size_t)expression_depth.value};
}

dice_timer dice_timer_start(const dice_allowance *allowance, parlor_progress progress) {
    return (dice_timer){clock_steady() + allowance->seconds.value * SECOND, progress};
}

bool dice_timer_report(void *timer, double done) {
    const dice_timer *self = timer;
    return clock_steady() < self->deadline &&
           (!self->progress.report || self->progress.report(self->progress.context, done));
}
