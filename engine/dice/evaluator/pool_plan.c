#include "evaluator/pool_plan.h"

#include <stdlib.h>

#include "language/arithmetic.h"

typedef enum verdict { NEVER, SOMETIMES, ALWAYS } verdict;

static uint32_t at_least_0(int32_t value) {
    return (uint32_t)dice_highest(value, 0);
}

/* Whether the listed faces are just a run of numbers, as those of `dF` are. */
static bool is_run(const dice_die *die) {
    for (uint32_t i = 0; i < die->count; i++) {
        if (die->listed[i] != (int64_t)die->lowest + i) {
            return false;
        }
    }
    return true;
}

static void plan_die(pool_plan *pool, const dice_tree *tree) {
    static const dice_node one = {.op = DICE_NUMBER, .low = 1, .high = 1};
    if (pool->last_node == DICE_NONE) {
        pool->die_is_fixed = true;
        pool->die = dice_pool_die(tree, &tree->pools[pool->node->pool], 0);
        if (is_run(&pool->die)) {
            pool->die.listed = NULL;
        }
    } else {
        const dice_node *first =
            pool->first_node == DICE_NONE ? &one : &tree->nodes[pool->first_node];
        const dice_node *last = &tree->nodes[pool->last_node];
        /* This decides how dice are drawn, so it must not hang on how tight the bounds are. */
        pool->die_is_fixed = first->op == DICE_NUMBER && last->op == DICE_NUMBER;
        pool->die = dice_die_between(first->low, last->high);
        if (last->low < first->high) {
            pool->die = dice_die_between(dice_lowest(pool->die.lowest, 0),
                                         dice_highest(pool->die.highest, 0));
        }
    }
    if (pool->die_is_fixed) {
        pool->batch = draw_batch_for(pool->die.count);
    }
}

/* How often a face passes the test. Errs towards SOMETIMES unless the die and operand are fixed. */
static verdict judge(const dice_die *die, dice_op test, const dice_node *operand) {
    uint32_t at_low = dice_die_matching(die, test, operand->low);
    uint32_t at_high = dice_die_matching(die, test, operand->high);
    bool straddles = operand->low < die->lowest && die->highest < operand->high;
    bool monotone = test != DICE_EQUAL && test != DICE_UNEQUAL;
    bool ends_tell = monotone || dice_is_fixed(operand) || (!straddles && !die->listed);
    if (!ends_tell || at_low != at_high) {
        return SOMETIMES;
    }
    return at_low == 0 ? NEVER : at_low == die->count ? ALWAYS : SOMETIMES;
}

static void plan_repeat(pool_plan *pool, const dice_tree *tree, const dice_clause *clause) {
    const dice_node *operand = &tree->nodes[clause->operand];
    const dice_node *limit = clause->limit == DICE_NONE ? NULL : &tree->nodes[clause->limit];
    verdict matches = judge(&pool->die, clause->test, operand);
    if (matches == NEVER || pool->most_dice == 0 || (limit && limit->high <= 0)) {
        return;
    }
    pool->explodes |= clause->kind == DICE_EXPLODE && !clause->is_separate;
    pool->repeats_vary |= matches == SOMETIMES || !limit || !dice_is_fixed(limit);
    if (!limit) {
        pool->may_never_end |= matches == ALWAYS || !pool->die_is_fixed || !dice_is_fixed(operand);
    } else if (matches == ALWAYS) {
        pool->least_repeats += at_least_0(limit->low);
    }
}

/* Whatever the test, the faces that fail it are one run, which may go round the end of the die. */
static void plan_rerolls(pool_plan *pool, const dice_tree *tree) {
    const dice_clause *clause = pool->clauses;
    const dice_node *operand = &tree->nodes[clause->operand];
    const dice_die *die = &pool->die;
    if (clause->kind != DICE_REROLL || clause->limit != DICE_NONE || operand->op != DICE_NUMBER ||
        !pool->batch.dice || die->listed) {
        return;
    }
    uint32_t standing = die->count - dice_die_matching(die, clause->test, operand->value);
    if (standing > 0 && standing < die->count) {
        uint32_t first = 0;
        if (clause->test != DICE_GREATER && clause->test != DICE_AT_LEAST) {
            dice_op before = dice_matches(clause->test, 0, 0) ? DICE_AT_MOST : DICE_LESS;
            first = dice_die_matching(die, before, operand->value) % die->count;
        }
        pool->rerolls = draw_rerolls_for(die->count, first, standing);
    }
}

static void plan_clauses(pool_plan *pool, const dice_tree *tree) {
    pool->clauses = dice_pool_clauses(tree, pool->rules);
    for (uint32_t i = 0; i < pool->rules->clause_count; i++) {
        const dice_clause *clause = &pool->clauses[i];
        if (dice_clause_repeats(clause)) {
            pool->separate = clause->is_separate ? clause : NULL;
            pool->repeat_count += !clause->is_separate;
            plan_repeat(pool, tree, clause);
        } else if (dice_clause_selects(clause) && !pool->separate) {
            pool->select_count++;
        } else if (clause->kind == DICE_COUNT) {
            pool->counted = clause;
        } else {
            pool->is_simple = false;
        }
    }
    if (pool->repeat_count) {
        plan_rerolls(pool, tree);
    }
    if (!pool->is_simple) {
        pool->select_count = 0;
        pool->counted = NULL;
    }
}

pool_plan pool_plan_of(const dice_tree *tree, const dice_node *node) {
    if (node->op == DICE_RANGE) {
        pool_plan range = {node, NULL, true, DICE_NONE, node->left, node->right, 1, 1};
        plan_die(&range, tree);
        return range;
    }
    const dice_pool *rules = &tree->pools[node->pool];
    pool_plan pool = {node, rules, false, rules->count, DICE_NONE, rules->size};
    if (rules->source == SOURCE_DICE) {
        pool.is_simple = !rules->is_held;
        pool.least_dice = at_least_0(tree->nodes[rules->count].low);
        pool.most_dice = at_least_0(tree->nodes[rules->count].high);
        plan_die(&pool, tree);
        plan_clauses(&pool, tree);
    } else if (rules->count != DICE_NONE) { /* what it takes from other pools costs nothing */
        pool.least_dice = at_least_0(rules->initial.least);
        pool.most_dice = at_least_0(rules->initial.most);
    }
    return pool;
}

bool pool_plans_init(pool_plans *plans, const dice_tree *tree) {
    size_t rolling = 0;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        rolling += dice_node_rolls(&tree->nodes[i]);
    }
    *plans = (pool_plans){tree, calloc(rolling + 1, sizeof *plans->pools), 0,
                          calloc((size_t)dice_root(tree) + 1, sizeof *plans->pool_of)};
    if (!plans->pools || !plans->pool_of) {
        return false;
    }
    for (uint32_t i = 0; i < tree->node_count; i++) {
        if (dice_node_rolls(&tree->nodes[i])) {
            plans->pool_of[i] = plans->count;
            plans->pools[plans->count++] = pool_plan_of(tree, &tree->nodes[i]);
        }
    }
    return true;
}

void pool_plans_release(pool_plans *plans) {
    free(plans->pools);
    free(plans->pool_of);
}
