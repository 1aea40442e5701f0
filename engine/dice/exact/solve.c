/* The way in to exact work: compile the function, plan it, check the limits, then build. */
#include <inttypes.h>

#include "base/fail.h"
#include "common/heap.h"
#include "exact/build.h"
#include "exact/cut_off.h"
#include "exact/odds/distribution.h"
#include "exact/plan/plan.h"
#include "language/function.h"
#include "shared/figures.h"

enum { MEBIBYTE = 1 << 20, MOST_DOUBLINGS = 15 };

/* Whatever the caller allows. Within this, every length and index fits its type. */
static const uint64_t most_bytes = UINT64_C(1) << 34;

/* Of a roll being cut short. Doubles do not go much lower. */
static const double least_chance = 1e-280;

static parlor_plan figures_of(const exact_plan *plan) {
    return (parlor_plan){dice_saturated(plan->price.steps), dice_saturated(plan->price.bytes),
                         dice_saturated(plan->fewest), dice_saturated(plan->most)};
}

/* Dealing pools together is mostly far cheaper than listing their hands, but not where many meet a
 * small one, so both are planned. `compiled` is to be freed whether or not this fails. */
static parlor_status prepare(const dice_tree *tree, bool weights, schedule *compiled,
                             exact_plan *plan, parlor_error *error) {
    if (tree->node_count > SCHEDULE_MAX_NODES) {
        return fail(error, PARLOR_TOO_COSTLY,
                    "This expression has too many terms to solve exactly. Shorten or sample it.");
    }
    parlor_status status = check_all_ends(tree, error);
    if (status != PARLOR_OK) {
        return status;
    }
    if (!schedule_compile(tree, true, compiled) || !schedule_plan(compiled, weights, plan)) {
        return fail_no_memory(error);
    }
    if (!compiled->has_joins) {
        return PARLOR_OK;
    }
    schedule listed;
    exact_plan listed_plan;
    if (!schedule_compile(tree, false, &listed) || !schedule_plan(&listed, weights, &listed_plan)) {
        status = fail_no_memory(error);
    } else if (cost_rank(listed_plan.price, INFINITY) < cost_rank(plan->price, INFINITY)) {
        schedule joined = *compiled;
        *compiled = listed;
        *plan = listed_plan;
        listed = joined;
    }
    schedule_free(&listed);
    return status;
}

static parlor_status plan_tree(const dice_tree *tree, bool weights, parlor_plan *plan,
                               parlor_error *error) {
    schedule compiled = {0};
    exact_plan found;
    parlor_status status = prepare(tree, weights, &compiled, &found, error);
    schedule_free(&compiled);
    if (status == PARLOR_OK) {
        *plan = figures_of(&found);
    }
    return status;
}

static parlor_status check_outcomes(uint64_t outcomes, size_t limit, parlor_error *error) {
    if (outcomes > limit) {
        return fail(error, PARLOR_TOO_MANY_OUTCOMES, "This has at least %" PRIu64 TOO_MANY_OUTCOMES,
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

static parlor_status refuse_condition(const dice_tree *tree, parlor_error *error) {
    return fail_at(error, PARLOR_IMPOSSIBLE_CONDITION, tree->nodes[dice_condition(tree)].span,
                   "No roll meets this condition, so there are no odds given it. Loosen it.");
}

/* `solution` has its bound and its steps already. */
static parlor_status build(const schedule *compiled, const exact_plan *plan,
                           const parlor_solving *solving, parlor_solved solution,
                           parlor_distribution **distribution, parlor_error *error) {
    parlor_error refusal = {0};
    meter work = {.progress = solving->progress, .planned = plan->price.steps, .error = &refusal};
    odds built = schedule_build(compiled, &work);
    parlor_status status = work.status;
    if (status != PARLOR_OK && error) {
        *error = refusal;
    }
    if (status == PARLOR_OK) {
        status = built.count == 0 ? refuse_condition(compiled->tree, error)
                                  : check_outcomes(built.count, solving->max_outcomes, error);
    }
    if (status == PARLOR_OK) {
        bool is_partial = compiled->tasks[compiled->task_count - 1].is_partial;
        solution.condition_probability = is_partial ? distribution_condition(&built) : 1;
        if (solution.error_bound > 0) {
            solution.error_bound /= solution.condition_probability;
        }
        odds_reduce(&built);
        *distribution = distribution_from_odds(&built, solution);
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

/* Adds the planned steps to those in `solution`, all of which must fit the limit. */
static parlor_status solve_tree(const dice_tree *tree, const parlor_solving *solving,
                                parlor_solved *solution, parlor_distribution **distribution,
                                parlor_error *error) {
    schedule compiled = {0};
    exact_plan plan;
    parlor_status status = prepare(tree, solving->weights, &compiled, &plan, error);
    if (status == PARLOR_OK) {
        status = check_outcomes(dice_saturated(plan.fewest), solving->max_outcomes, error);
    }
    if (status == PARLOR_OK) {
        parlor_plan figures = figures_of(&plan);
        figures.steps = solution->steps =
            dice_saturated(plan.price.steps + (double)solution->steps);
        status = check_cost(figures, solving, error);
    }
    if (status == PARLOR_OK) {
        status = build(&compiled, &plan, solving, *solution, distribution, error);
    }
    schedule_free(&compiled);
    return status;
}

/* ---- With what has no limit cut off ---- */

/* Sets `chance` to that of a roll being cut short. */
static parlor_status cut_tree(dice_tree *tree, double allowed, int32_t doublings, double *chance,
                              parlor_error *error) {
    *chance = allowed >= least_chance && doublings <= MOST_DOUBLINGS
                  ? cut_off(tree, allowed, doublings)
                  : 1;
    if (*chance > allowed) {
        return fail(
            error, PARLOR_TOO_COSTLY,
            "No depth within reach leaves so small a tail. Allow a larger one, or sample it.");
    }
    return PARLOR_OK;
}

/* The copy is to be freed whether or not this fails. */
static parlor_status copy_for_cutting(const parlor_function *function, double tail, dice_tree *copy,
                                      parlor_error *error) {
    if (!dice_tree_copy(copy, &function->tree, 0)) {
        return fail_no_memory(error);
    }
    if (!(tail > 0 && tail < 1)) {
        return fail(error, PARLOR_BAD_ARGUMENT, "A tail is above 0 and below 1.");
    }
    return PARLOR_OK;
}

static bool is_truncated(const parlor_function *function, const parlor_solving *solving) {
    return solving->tail != 0 && needs_cutting_off(&function->tree);
}

parlor_status parlor_function_plan(const parlor_function *function, const parlor_solving *solving,
                                   parlor_plan *plan, parlor_error *error) {
    if (!is_truncated(function, solving)) {
        return plan_tree(&function->tree, solving->weights, plan, error);
    }
    dice_tree tree;
    double chance = 0;
    parlor_status status = copy_for_cutting(function, solving->tail, &tree, error);
    if (status == PARLOR_OK) {
        status = cut_tree(&tree, solving->tail, 0, &chance, error);
    }
    if (status == PARLOR_OK) {
        status = plan_tree(&tree, false, plan, error);
    }
    dice_tree_free(&tree);
    return status;
}

/* Under a condition, what is cut off counts for more, by one over the condition's chance. That is
 * known only from a solution, so one that proves too coarse is made again, deeper. */
static parlor_status solve_deeper_and_deeper(dice_tree *tree, parlor_solving solving,
                                             parlor_distribution **distribution,
                                             parlor_error *error) {
    const dice_node *root = &tree->nodes[dice_root(tree)];
    if (root->op == DICE_GIVEN && !tree->nodes[root->right].is_risky &&
        tree->nodes[root->right].low == 0 && tree->nodes[root->right].high == 0) {
        return refuse_condition(tree, error);
    }
    parlor_solved solution = {.is_truncated = true};
    const double tail = solving.tail;
    solving.weights = false;
    int32_t doublings = 0;
    for (double allowed = root->op == DICE_GIVEN ? tail / 16 : tail;;) {
        parlor_distribution *found = NULL;
        parlor_status status = cut_tree(tree, allowed, doublings, &solution.error_bound, error);
        if (status == PARLOR_OK) {
            status = solve_tree(tree, &solving, &solution, &found, error);
        }
        if (status == PARLOR_UNBOUNDED) { /* some turns were cut off too soon */
            doublings++;
        } else if (status == PARLOR_IMPOSSIBLE_CONDITION && solution.error_bound > 0) {
            allowed = allowed > least_chance ? fmax(allowed * allowed, least_chance) : 0;
        } else if (status != PARLOR_OK || parlor_distribution_solution(found).error_bound <= tail) {
            *distribution = found;
            return status;
        } else {
            allowed = tail * parlor_distribution_solution(found).condition_probability / 2;
            parlor_distribution_free(found);
        }
    }
}

parlor_status parlor_function_solve(const parlor_function *function, const parlor_solving *solving,
                                    parlor_distribution **distribution, parlor_error *error) {
    if (!is_truncated(function, solving)) {
        return solve_tree(&function->tree, solving, &(parlor_solved){0}, distribution, error);
    }
    dice_tree tree;
    parlor_status status = copy_for_cutting(function, solving->tail, &tree, error);
    if (status == PARLOR_OK) {
        status = solve_deeper_and_deeper(&tree, *solving, distribution, error);
    }
    dice_tree_free(&tree);
    return status;
}
