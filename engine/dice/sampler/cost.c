#include "sampler/cost.h"

#include "evaluator/ranking.h"
#include "language/function.h"

/* Times as multiples of one die of a plain pool, rounded from the benchmark. */
enum {
    SAMPLE_OPERATIONS = 4, /* to count an outcome */
    DIVIDE_OPERATIONS = 4,
    POWER_OPERATIONS = 32,
    POOL_OPERATIONS = 16, /* to set up a pool that has no shortcut */
    CLAUSE_OPERATIONS = 4,
    DIE_OPERATIONS = 2, /* for each die of such a pool */
    PLAIN_DIE_OPERATIONS = 16,
    LISTED_DIE_OPERATIONS = 32, /* in a pool that is not simple */
    TURN_OPERATIONS = 8,
    FRACTION_OPERATIONS = 256, /* for each step of one that is not put in whole numbers */
};

static uint64_t plus(uint64_t a, uint64_t b) {
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static uint64_t times(uint64_t a, uint64_t b) {
    return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

static uint64_t least_dice(const pool_plan *pool) {
    return times(pool->least_dice, 1 + pool->least_repeats);
}

static bool is_ranked(const dice_tree *tree, const pool_plan *pool) {
    return pool->select_count && pool->least_dice > STORED_DICE &&
           !shortcut_for(tree, pool).applies;
}

static uint64_t pool_operations(const dice_tree *tree, const pool_plan *pool) {
    if (shortcut_for(tree, pool).applies) {
        return plus(times(least_dice(pool), pool->repeat_count ? CLAUSE_OPERATIONS : 1), 1);
    }
    if (!pool->is_simple) {
        return plus(POOL_OPERATIONS + CLAUSE_OPERATIONS * (uint64_t)pool->rules->clause_count,
                    times(least_dice(pool), LISTED_DIE_OPERATIONS));
    }
    uint64_t per_die = DIE_OPERATIONS + pool->repeat_count;
    if (is_ranked(tree, pool)) {
        per_die = (PLAIN_DIE_OPERATIONS + CLAUSE_OPERATIONS * (uint64_t)pool->repeat_count) *
                  ranking_passes(pool);
    } else if (pool->select_count) { /* a quick pass for each bit of a face */
        per_die += 1 + (uint64_t)(32 - __builtin_clz((pool->die.count - 1) | 1)) / 4;
    }
    uint64_t clauses = (uint64_t)pool->repeat_count + pool->select_count;
    uint64_t repeats = times(times(pool->least_dice, pool->least_repeats), DIE_OPERATIONS);
    return plus(POOL_OPERATIONS + CLAUSE_OPERATIONS * clauses,
                plus(times(pool->least_dice, per_die), repeats));
}

static uint64_t arithmetic_operations(const dice_node *node) {
    if (node->is_fraction) {
        return FRACTION_OPERATIONS;
    }
    switch (node->op) {
    case DICE_NUMBER:
    case DICE_READ:
        return 0;
    case DICE_DIVIDE:
    case DICE_DIVIDE_FLOOR:
    case DICE_DIVIDE_CEIL:
    case DICE_DIVIDE_NEAREST:
    case DICE_REMAINDER:
        return DIVIDE_OPERATIONS;
    case DICE_POWER:
        return POWER_OPERATIONS;
    default:
        return 1;
    }
}

static uint64_t least_turns(const dice_tree *tree, const dice_node *turns) {
    int32_t limit = turns->third == DICE_NONE ? INT32_MAX : tree->nodes[turns->third].low;
    return (uint64_t)dice_highest(dice_lowest(turns->low, limit), 0);
}

static bool is_in_a_branch(const dice_tree *tree, const dice_node *node) {
    while (node->repeater != DICE_NONE && node->body == dice_repeated_body(tree, node->repeater)) {
        node = &tree->nodes[node->repeater];
    }
    return node->body != DICE_NONE;
}

/* How often one evaluation is sure to evaluate the node, if it takes every branch. */
static uint64_t least_runs(const dice_tree *tree, const dice_node *node) {
    uint64_t runs = 1;
    while (node->repeater != DICE_NONE) {
        node = &tree->nodes[node->repeater];
        runs =
            times(runs, node->op == DICE_TURNS ? least_turns(tree, node)
                                               : (uint64_t)tree->pools[node->pool].initial.least);
    }
    return runs;
}

parlor_sampling_cost parlor_function_sampling_cost(const parlor_function *function,
                                                   uint64_t samples) {
    const dice_tree *tree = &function->tree;
    uint64_t dice = 0;
    uint64_t operations = SAMPLE_OPERATIONS;
    bool fixed = true;
    for (const dice_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        parlor_sampling_cost own = {node->op == DICE_GIVEN, arithmetic_operations(node),
                                    !node_cost_varies(node)};
        if (dice_node_rolls(node)) {
            pool_plan pool = pool_plan_of(tree, node);
            own = (parlor_sampling_cost){least_dice(&pool), pool_operations(tree, &pool),
                                         !pool_cost_varies(&pool)};
        } else if (node->op == DICE_TURNS) {
            own.dice = least_turns(tree, node);
            own.operations = (own.dice + 1) * TURN_OPERATIONS;
        }
        uint64_t runs = least_runs(tree, node);
        dice = plus(dice, is_in_a_branch(tree, node) ? 0 : times(own.dice, runs));
        operations = plus(operations, times(own.operations, runs));
        fixed = fixed && own.dice_are_fixed;
    }
    return (parlor_sampling_cost){times(dice, samples), times(operations, samples), fixed};
}

double cost_in_work(const sampler_plan *plan) {
    double work = plan->tree->node_count;
    for (uint32_t i = 0; i < plan->pools.count; i++) {
        const pool_plan *pool = &plan->pools.pools[i];
        double per_die = 1.0 + pool->repeat_count + (double)pool->least_repeats;
        work += (double)least_runs(plan->tree, pool->node) * pool->least_dice * per_die *
                (is_ranked(plan->tree, pool) ? ranking_passes(pool) : 1);
    }
    return work;
}

parlor_status cost_check_budget(const sampler_plan *plan, uint64_t samples, uint64_t budget,
                                parlor_shortfall *shortfall, parlor_error *error) {
    uint64_t each = 0;
    for (uint32_t i = 0; i < plan->pools.count; i++) {
        each = plus(each, least_dice(&plan->pools.pools[i]));
    }
    if (plan->cost_varies || each == 0 || budget / each >= samples) {
        return PARLOR_OK;
    }
    uint64_t left = budget % each; /* when the evaluation that does not fit begins */
    const pool_plan *pool = plan->pools.pools;
    for (; least_dice(pool) <= left; pool++) {
        left -= least_dice(pool);
    }
    parlor_shortfall found = {pool->least_dice, left, budget - left};
    if (pool->least_dice <= left) { /* its rerolls then use up the rest, one by one */
        found = (parlor_shortfall){1, 0, budget};
    }
    return budget_refuse_roll(pool->node, found, shortfall, error);
}
