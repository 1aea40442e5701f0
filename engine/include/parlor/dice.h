/* Dice: read an expression such as "4d6kh3 + {bonus}", then roll it, sample it or solve it.
 *
 *     text --parse--> expression --bind--> function --+--> roll           one throw, die by die
 *                                                     +--> sample         counts of many throws
 *                                                     +--> distribution   exact weights
 *
 * No object changes once it is made, so threads may share any of them. Each has its own _free
 * function, which accepts NULL, and none needs the object that it was made from, unless it says so.
 * A pointer that an accessor returns lasts as long as its object. */
#ifndef PARLOR_DICE_H
#define PARLOR_DICE_H

#include <parlor/error.h>
#include <parlor/random.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Expressions ---- */

typedef struct parlor_expression parlor_expression;

enum {
    PARLOR_EXPRESSION_DEFAULT_BYTES = 4096,
    PARLOR_EXPRESSION_DEFAULT_DEPTH = 64,
};

/* A field that is 0 has its default. Reading takes about a kilobyte of stack per level of depth. */
typedef struct parlor_expression_limits {
    size_t bytes;
    size_t depth; /* brackets, signs and powers nest; a run of sums or products does not */
} parlor_expression_limits;

/* Something that is valid but was probably not meant. */
typedef struct parlor_warning {
    const char *code; /* stable, such as "never_matches" */
    const char *message;
    parlor_span span;
} parlor_warning;

/* `limits` may be NULL. Fails with PARLOR_BAD_EXPRESSION and a span. */
parlor_status parlor_expression_parse(const char *text, const parlor_expression_limits *limits,
                                      parlor_expression **expression, parlor_error *error);
void parlor_expression_free(parlor_expression *expression);

/* The whole expressions that the advice for a refused text leads to, in its order. Each parses, and
 * is for the caller to free(). NULL past the last, or if memory ran out. */
char *parlor_expression_offer(const char *text, const parlor_expression_limits *limits,
                              size_t index);

/* The long form, for the caller to free(), or NULL if memory ran out. It parses to the same
 * function within the same limits; where no long form would fit them, it is the text as typed. */
char *parlor_expression_print(const parlor_expression *expression);

/* Each of these lists gives NULL past its end. Variables come in order of first use. */
const parlor_warning *parlor_expression_warning(const parlor_expression *expression, size_t index);
const char *parlor_expression_parameter(const parlor_expression *expression, size_t index);
const char *parlor_expression_variable(const parlor_expression *expression, size_t index);

/* Whether it asks a question, as a comparison does, so that its mean is the chance of a yes. This
 * goes by how it is written, and not by its values. */
bool parlor_expression_is_yes_or_no(const parlor_expression *expression);

/* Whether it has `+` as a sign, as `+5` does. In a URL's query such a `+` may have been a space. */
bool parlor_expression_has_plus_sign(const parlor_expression *expression);

/* ---- Functions: expressions with a value for every name ---- */

typedef struct parlor_function parlor_function;

typedef struct parlor_variable {
    const char *name; /* without braces; white space is tidied as in an expression */
    int32_t value;
} parlor_variable;

typedef struct parlor_inputs {
    const int32_t *arguments; /* one for each parameter */
    size_t argument_count;
    const parlor_variable *variables; /* those that the expression does not use are ignored */
    size_t variable_count;
} parlor_inputs;

/* `inputs` may be NULL. Fails with PARLOR_BAD_ARITY or PARLOR_UNSET_VARIABLE; with
 * PARLOR_BAD_ARGUMENT if a variable that is used has two different values; or with
 * PARLOR_BAD_EXPRESSION if a side of `and` or `or` is then a roll that is never 0. */
parlor_status parlor_function_bind(const parlor_expression *expression, const parlor_inputs *inputs,
                                   parlor_function **function, parlor_error *error);
void parlor_function_free(parlor_function *function);

/* Whether it ends with `given`. */
bool parlor_function_has_condition(const parlor_function *function);

/* ---- Budgets and progress ---- */

/* Why a budget of dice ran out, as if the evaluations had run one after another. A pool costs its
 * count of dice or cards, all at once; a range, a reroll, each added die of an explosion, a turn
 * and a try of `given` cost 1. */
typedef struct parlor_shortfall {
    uint64_t requested; /* by the roll that did not fit */
    uint64_t remaining;
    uint64_t consumed;
} parlor_shortfall;

/* Long work calls `report` every few milliseconds where it can, on the calling thread only, with
 * the share that is done, from 0 to 1. Returning false ends the work with PARLOR_CANCELLED. */
typedef struct parlor_progress {
    bool (*report)(void *context, double done); /* may be NULL */
    void *context;
} parlor_progress;

/* ---- One roll ---- */

typedef struct parlor_roll parlor_roll;

typedef enum parlor_fate { PARLOR_DIE_KEPT, PARLOR_DIE_DROPPED, PARLOR_DIE_REROLLED } parlor_fate;

typedef struct parlor_die {
    int32_t value;
    parlor_fate fate;
    const int32_t *parts; /* if it exploded, the rolls that add up to `value` */
    size_t part_count;    /* 0 if it did not */
    int32_t rolled;       /* what it was before `minimum` or `maximum` moved it, if one did */
    bool is_success;      /* it was kept, and passed the test of a `count` */
} parlor_die;

/* What one pool or range came to. A die that was rerolled stands before its replacement. */
typedef struct parlor_term {
    parlor_span span;
    const char *label; /* its own, or that of a sum that it is added into; or NULL */
    int64_t total;     /* outside 32 bits only for a pool whose sum nothing needs */
    const parlor_die *dice;
    size_t die_count;
} parlor_term;

/* What a labelled term came to. */
typedef struct parlor_label {
    const char *text;
    parlor_span span; /* of the term */
    int64_t value;    /* as a term's `total` */
} parlor_label;

/* With `given`, it tries until the condition holds, and has the terms of that try alone. Memory
 * grows with the dice rolled. Fails with PARLOR_OVERFLOW, PARLOR_DIVISION_BY_ZERO or
 * PARLOR_NEVER_ENDS if that happens, with PARLOR_TOO_COSTLY if its pools would list the same dice
 * very many times, or with PARLOR_DICE_BUDGET_EXHAUSTED after filling in `shortfall`, which may be
 * NULL. */
parlor_status parlor_function_roll(const parlor_function *function, const parlor_seed *seed,
                                   uint64_t dice_budget, parlor_roll **roll,
                                   parlor_shortfall *shortfall, parlor_error *error);
void parlor_roll_free(parlor_roll *roll);

int32_t parlor_roll_result(const parlor_roll *roll);

/* The terms in the order that they were rolled; NULL past the last. */
const parlor_term *parlor_roll_term(const parlor_roll *roll, size_t index);

/* The labels in the order of the text, each as often as its term was worked out; NULL past the
 * last. */
const parlor_label *parlor_roll_label(const parlor_roll *roll, size_t index);

/* One line, such as "4d6kh3 (6, ~~1~~, 4, 3) + 2 [strength] = 15". */
const char *parlor_roll_text(const parlor_roll *roll);

/* ---- What samples and exact distributions both tell ---- */

typedef struct parlor_outcome {
    int32_t value;
    double probability; /* may underflow to 0 */
    double at_most;     /* of this value or a lower one */
    double at_least;    /* of this value or a higher one */
} parlor_outcome;

typedef struct parlor_summary {
    size_t outcome_count; /* at least 1 */
    int32_t min;
    int32_t max;
    double mean;
    double stddev; /* of the outcomes as listed, with no correction for sampling */
} parlor_summary;

/* ---- Samples ---- */

typedef struct parlor_sample parlor_sample;

typedef struct parlor_sampling {
    parlor_seed seed; /* with `samples`, all that the counts depend on */
    uint64_t samples; /* at least 1 */
    uint64_t dice_budget;
    size_t max_outcomes; /* distinct ones */
    unsigned threads;    /* 0 and 1 both mean the calling thread alone */
    parlor_progress progress;
} parlor_sampling;

/* What sampling will cost at the least, known without rolling. Both stop at UINT64_MAX. */
typedef struct parlor_sampling_cost {
    uint64_t dice;
    uint64_t operations; /* all work, dice included, in units of about one plain die */
    bool dice_are_fixed; /* every evaluation costs the same, so `dice` is exact */
} parlor_sampling_cost;

parlor_sampling_cost parlor_function_sampling_cost(const parlor_function *function,
                                                   uint64_t samples);

/* With `given`, it goes on until `samples` tries are kept. Fails with PARLOR_OVERFLOW,
 * PARLOR_DIVISION_BY_ZERO, PARLOR_NEVER_ENDS, PARLOR_TOO_MANY_OUTCOMES or PARLOR_CANCELLED, with
 * PARLOR_TOO_COSTLY if a pool is too large to hold, or with PARLOR_DICE_BUDGET_EXHAUSTED after
 * filling in `shortfall`, which may be NULL. If every evaluation costs the same, a budget that is
 * too small is refused before any roll or report. */
parlor_status parlor_function_sample(const parlor_function *function,
                                     const parlor_sampling *sampling, parlor_sample **sample,
                                     parlor_shortfall *shortfall, parlor_error *error);

typedef struct parlor_tally {
    int32_t value;
    uint64_t count;
} parlor_tally;

/* A sample from stored counts, in any order; a count of 0 is left out. Fails with
 * PARLOR_BAD_SAMPLE if a value repeats or the counts do not total `samples`, which is at least 1.
 */
parlor_status parlor_sample_from_tallies(const parlor_tally *tallies, size_t tally_count,
                                         uint64_t samples, parlor_sample **sample,
                                         parlor_error *error);
void parlor_sample_free(parlor_sample *sample);

uint64_t parlor_sample_size(const parlor_sample *sample);
uint64_t parlor_sample_dice_rolled(const parlor_sample *sample); /* 0 if made from tallies */
/* The share of tries that `given` kept; 1 if there is none, or if it was made from tallies. */
double parlor_sample_condition_probability(const parlor_sample *sample);
parlor_summary parlor_sample_summary(const parlor_sample *sample);

/* Outcomes ascend; `index` is below the summary's `outcome_count`. */
parlor_outcome parlor_sample_outcome(const parlor_sample *sample, size_t index);
uint64_t parlor_sample_count(const parlor_sample *sample, size_t index);

/* The lowest outcome whose `at_most` reaches `p`, which is from 0 to 1. It is read as its shortest
 * decimal and compared exactly. */
int32_t parlor_sample_quantile(const parlor_sample *sample, double p);

/* With probability `confidence`, every `at_most` of a sample of this size is within this much of
 * the truth (Dvoretzky, Kiefer and Wolfowitz, with Massart's constant). Infinite at confidence 1.
 */
double parlor_sample_error_bound(uint64_t samples, double confidence);

/* The fewest samples whose bound is at most `max_error`, or UINT64_MAX if no fewer will do. */
uint64_t parlor_sample_size_for(double max_error, double confidence);

/* ---- Exact distributions ---- */

typedef struct parlor_distribution parlor_distribution;

/* Estimates of exact work, made quickly and without doing it. They are the same on every machine,
 * but may change between releases. Each stops at UINT64_MAX. */
typedef struct parlor_plan {
    uint64_t steps;        /* a step is about a nanosecond on a current core */
    uint64_t bytes;        /* of memory at the peak */
    uint64_t min_outcomes; /* the result has from this many */
    uint64_t max_outcomes; /* to this many */
} parlor_plan;

/* Limits that suit a call which someone waits for (2 s at most), and a job (a few minutes). */
#define PARLOR_DICE_CALL_STEPS UINT64_C(1500000000)
#define PARLOR_DICE_CALL_BYTES (UINT64_C(224) << 20)
#define PARLOR_DICE_JOB_STEPS UINT64_C(150000000000)
#define PARLOR_DICE_JOB_BYTES (UINT64_C(1) << 30)

typedef struct parlor_solving {
    uint64_t max_steps;
    uint64_t max_bytes; /* keep it within what is free: FLINT aborts if memory runs out */
    size_t max_outcomes;
    bool weights; /* whether the caller will print them, which the plan then includes */
    parlor_progress progress;

    /* If above 0, and below 1, whatever has no limit is cut off, so deep that no probability is
     * wrong by more than this. The weights are then those of the cut-off dice. */
    double tail;
} parlor_solving;

/* Reads only `weights` and `tail`. Fails with PARLOR_UNBOUNDED if something has no limit and there
 * is no `tail`, with PARLOR_NEVER_ENDS if something is sure not to end, or with PARLOR_TOO_COSTLY
 * if no depth will do for `tail`, or the expression is several times the default length. */
parlor_status parlor_function_plan(const parlor_function *function, const parlor_solving *solving,
                                   parlor_plan *plan, parlor_error *error);

/* Plans, then builds. Fails as planning does; with PARLOR_TOO_COSTLY, before any work, if the plan
 * is past a limit; with PARLOR_OVERFLOW, PARLOR_DIVISION_BY_ZERO or PARLOR_NEVER_ENDS if there is
 * any chance of that; with PARLOR_IMPOSSIBLE_CONDITION if `given` keeps no roll; or with
 * PARLOR_TOO_MANY_OUTCOMES or PARLOR_CANCELLED. A cut that proves too shallow is made again, and
 * the limits cover every try. It empties the calling thread's FLINT caches. */
parlor_status parlor_function_solve(const parlor_function *function, const parlor_solving *solving,
                                    parlor_distribution **distribution, parlor_error *error);
void parlor_distribution_free(parlor_distribution *distribution);

/* How a distribution was found. */
typedef struct parlor_solved {
    bool is_truncated;
    double error_bound; /* on each probability and on the next figure; 0 unless it is truncated */
    double condition_probability; /* that `given` holds; 1 if there is none */
    uint64_t steps;               /* that were planned */
} parlor_solved;

parlor_solved parlor_distribution_solution(const parlor_distribution *distribution);

parlor_summary parlor_distribution_summary(const parlor_distribution *distribution);

/* As for a sample. Small probabilities keep their relative precision, in both tails. */
parlor_outcome parlor_distribution_outcome(const parlor_distribution *distribution, size_t index);
int32_t parlor_distribution_quantile(const parlor_distribution *distribution, double p);

/* Weights in decimal and in lowest terms, for the caller to free(), or NULL if memory ran out. */
char *parlor_distribution_weight(const parlor_distribution *distribution, size_t index);
char *parlor_distribution_total_weight(const parlor_distribution *distribution);

#ifdef __cplusplus
}
#endif
#endif
