/* The way in to exact work: compile the function, plan it, check the limits, then build. */
#include <inttypes.h>

#include "base/fail.h"
#include "common/heap.h"
#include "exact/build.h"
#include "exact/distribution.h"
#include "exact/plan.h"
#include "language/function.h"

enum { MEBIBYTE = 1 << 20 };

/* Whatever the caller allows. Within this, every length and index fits its type. */
static const uint64_t most_bytes = UINT64_C(1) << 34;

static uint64_t saturated(double figure) {
    return figure < (double)UINT64_MAX ? (uint64_t)ceil(figure) : UINT64_MAX;
}

static parlor_plan figures_of(const exact_plan *plan) {
    return (parlor_plan){saturated(plan->price.steps), saturated(plan->price.bytes),
                         saturated(plan->fewest), saturated(plan->most)};
}

/* `compiled` is to be freed whether or not this fails. */
static parlor_status prepare(const parlor_function *function, bool weights, program *compiled,
                             exact_plan *plan, parlor_error *error) {
    if (function->tree.node_count > PROGRAM_MAX_NODES) {
        return fail(error, PARLOR_TOO_COSTLY,
                    "This expression has too many terms to solve exactly. Shorten or sample it.");
    }
    if (!program_compile(&function->tree, compiled)) {
        return fail_no_memory(error);
    }
    return program_plan(compiled, weights, plan, error);
}

parlor_status parlor_function_plan(const parlor_function *function, bool weights, parlor_plan *plan,
                                   parlor_error *error) {
    program compiled = {0};
    exact_plan found;
    parlor_status status = prepare(function, weights, &compiled, &found, error);
    program_free(&compiled);
    if (status == PARLOR_OK) {
        *plan = figures_of(&found);
    }
    return status;
}

static parlor_status check_outcomes(uint64_t outcomes, size_t limit, parlor_error *error) {
    if (outcomes > limit) {
        return fail(error, PARLOR_TOO_MANY_OUTCOMES,
                    "This has at least %" PRIu64 " different outcomes, and the limit is %zu. Use "
                    "smaller dice, or gather the outcomes with a division or a comparison.",
                    outcomes, limit);
    }
    return PARLOR_OK;
}

static parlor_status check_cost(parlor_plan plan, const parlor_solving *solving,
                                parlor_error *error) {
    const char *advice = solving->weights ? "Use fewer or smaller dice, do without the weights, or "
                                            "sample it."
                                          : "Use fewer or smaller dice, or sample it.";
    if (plan.steps > solving->max_steps || plan.steps == UINT64_MAX) {
        return fail(error, PARLOR_TOO_COSTLY,
                    "Solving this exactly would take %s %" PRIu64
                    " steps, and the limit is %" PRIu64 ". %s",
                    plan.steps == UINT64_MAX ? "more than" : "about", plan.steps,
                    solving->max_steps, advice);
    }
    uint64_t max_bytes = solving->max_bytes < most_bytes ? solving->max_bytes : most_bytes;
    if (plan.bytes > max_bytes) {
        return fail(error, PARLOR_TOO_COSTLY,
                    "Solving this exactly would take about %" PRIu64
                    " MiB of memory, and the limit is %" PRIu64 " MiB. %s",
                    plan.bytes / MEBIBYTE + 1, max_bytes / MEBIBYTE, advice);
    }
    return PARLOR_OK;
}

static parlor_status build(const program *compiled, const exact_plan *plan,
                           const parlor_solving *solving, parlor_distribution **distribution,
                           parlor_error *error) {
    meter work = {.progress = solving->progress, .planned = plan->price.steps, .error = error};
    odds built = program_build(compiled, &work);
    parlor_status status = work.status;
    if (status == PARLOR_OK) {
        status = check_outcomes(built.count, solving->max_outcomes, error);
    }
    if (status == PARLOR_OK) {
        odds_reduce(&built);
        *distribution = distribution_from_odds(&built);
        status = *distribution ? PARLOR_OK : fail_no_memory(error);
    }
    odds_clear(&built);
    /* FLINT caches freed numbers for each thread, and would not free them when the thread ends. */
    flint_cleanup();
    if (heap_is_much(plan->price.bytes)) {
        heap_trim();
    }
    return status;
}

parlor_status parlor_function_solve(const parlor_function *function, const parlor_solving *solving,
                                    parlor_distribution **distribution, parlor_error *error) {
    program compiled = {0};
    exact_plan plan;
    parlor_status status = prepare(function, solving->weights, &compiled, &plan, error);
    if (status == PARLOR_OK) {
        status = check_outcomes(saturated(plan.fewest), solving->max_outcomes, error);
    }
    if (status == PARLOR_OK) {
        status = check_cost(figures_of(&plan), solving, error);
    }
    if (status == PARLOR_OK) {
        status = build(&compiled, &plan, solving, distribution, error);
    }
    program_free(&compiled);
    return status;
}
