#include "sampler/plan.h"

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
        pool->die = die_between(first->low, last->high);
        if (last->low < first->high) {
            pool->die =
                die_between(dice_lowest(pool->die.lowest, 0), dice_highest(pool->die.highest, 0));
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
    pool->explodes |= clause->kind == DICE_EXPLODE;
    pool->repeats_vary |= matches == SOMETIMES || !limit || !dice_is_fixed(limit);
    if (!limit) {
        pool->may_never_end |= matches == ALWAYS || !pool->die_is_fixed || !dice_is_fixed(operand);
    } else if (matches == ALWAYS) {
        pool->least_repeats += at_least_0(limit->low);
    }
}

static void plan_clauses(pool_plan *pool, const dice_tree *tree, const dice_pool *source) {
    for (uint32_t i = 0; i < source->clause_count; i++) {
        pool->clauses = &tree->clauses[source->first_clause];
        const dice_clause *clause = &pool->clauses[i];
        if (dice_clause_repeats(clause)) {
            pool->repeat_count++;
            plan_repeat(pool, tree, clause);
        } else if (clause->kind == DICE_MINIMUM || clause->kind == DICE_MAXIMUM) {
            pool->is_simple = false;
        } else if (pool->is_simple && dice_clause_selects(clause)) {
            pool->select_count++;
        } else if (pool->is_simple) {
            pool->counted = clause;
        }
    }
}

static pool_shortcut find_shortcut(const pool_plan *pool, const dice_tree *tree) {
    const pool_shortcut none = {0};
    uint32_t count = pool->most_dice;
    if (!pool->is_simple || count != pool->least_dice || count == 0 || count > SHORTCUT_DICE ||
        !pool->batch.dice || pool->die.listed || pool->repeat_count || pool->counted ||
        pool->may_clamp) {
        return none;
    }
    dice_window window = {0, count};
    for (uint32_t i = 0; i < pool->select_count; i++) {
        const dice_node *amount = &tree->nodes[pool->clauses[i].operand];
        if (!dice_is_fixed(amount)) {
            return none;
        }
        window = dice_window_select(window, pool->clauses[i].kind, amount->low);
    }
    uint32_t below = window.start;
    uint32_t above = count - window.end;
    if (window.start < window.end && below <= 1 && above <= 1) {
        return (pool_shortcut){true, 1, -(int32_t)below, -(int32_t)above};
    }
    if (window.end - window.start == 1 && (below == 0 || above == 0)) {
        return (pool_shortcut){true, 0, below == 0, above == 0};
    }
    return none;
}

/* Of a pool that is not a dice term. What it takes from other pools costs nothing. */
static pool_plan plan_gathering(const dice_node *node, const dice_pool *rules) {
    bool is_charged = rules->source == SOURCE_OF || rules->source == SOURCE_DECK;
    return (pool_plan){node, rules, .count_node = rules->count,
                       .least_dice = is_charged ? at_least_0(rules->initial.least) : 0,
                       .most_dice = is_charged ? at_least_0(rules->initial.most) : 0};
}

pool_plan pool_plan_of(const dice_tree *tree, const dice_node *node) {
    pool_plan pool = {
        node, NULL, true, DICE_NONE, node->left, node->right, .least_dice = 1, .most_dice = 1};
    if (node->op == DICE_RANGE) {
        plan_die(&pool, tree);
    } else {
        const dice_pool *source = &tree->pools[node->pool];
        if (source->source != SOURCE_DICE) {
            return plan_gathering(node, source);
        }
        pool = (pool_plan){node,
                           source,
                           dice_pool_is_simple(tree, source),
                           source->count,
                           DICE_NONE,
                           source->size,
                           .least_dice = at_least_0(tree->nodes[source->count].low),
                           .most_dice = at_least_0(tree->nodes[source->count].high)};
        plan_die(&pool, tree);
        plan_clauses(&pool, tree, source);
    }
    pool.may_clamp = pool.explodes || (int64_t)pool.die.lowest * pool.most_dice < INT32_MIN ||
                     (int64_t)pool.die.highest * pool.most_dice > INT32_MAX;
    pool.shortcut = find_shortcut(&pool, tree);
    return pool;
}

/* Rows are used as a stack, so a long run of sums needs two. A binding outlives its place there, so
 * it has a row of its own above the stack, which its reads share. */
static void plan_rows(sampler_plan *plan) {
    const dice_tree *tree = plan->tree;
    uint32_t height = 0;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        uint32_t first = tree->nodes[i].first;
        plan->rows[i] = first == i ? height : plan->rows[first];
        height = plan->rows[i] + 1;
        plan->row_count = height > plan->row_count ? height : plan->row_count;
    }
    for (uint32_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].op == DICE_BIND) {
            plan->rows[i] = plan->row_count++;
        } else if (tree->nodes[i].op == DICE_READ) {
            plan->rows[i] = plan->rows[tree->nodes[i].left];
        }
    }
}

/* Every lane must repeat the bracket alike, and its rows must not be those of an operand. */
static bool repeats_evenly(const dice_tree *tree, const pool_plan *pool) {
    bool is_even = pool->least_dice == pool->most_dice;
    for (uint32_t i = 0; i < pool->rules->clause_count; i++) {
        is_even &= tree->nodes[dice_pool_clauses(tree, pool->rules)[i].operand].op == DICE_NUMBER;
    }
    return is_even;
}

static void plan_listing(sampler_plan *plan, pool_plan *pool) {
    const dice_tree *tree = plan->tree;
    const dice_pool *rules = pool->rules;
    uint64_t rows =
        rules->source == SOURCE_NAME ? plan_of_node(plan, rules->named)->rows : pool->most_dice;
    for (uint32_t i = 0; rules->source == SOURCE_PARTS && i < rules->entry_count; i++) {
        uint32_t part = dice_pool_entries(tree, rules)[i].node;
        rows += dice_held_pool(tree, part) ? plan_of_node(plan, part)->rows : 1;
    }
    pool->rows = rows <= LISTED_DICE ? (uint32_t)rows : 0;
    if (rules->is_held || rules->source == SOURCE_OF) { /* all others share the first rows */
        pool->first_row = LISTED_DICE + plan->held_rows;
        plan->held_rows += pool->rows;
    }
    bool needs_order = false;
    for (uint32_t i = 0; i < rules->clause_count; i++) {
        needs_order |= clause_needs_order(&dice_pool_clauses(tree, rules)[i]);
    }
    for (const dice_pool *at = rules; needs_order && at->source == SOURCE_NAME;
         at = dice_node_pool(tree, at->named)) {
        plan->pools[plan->pool_of[at->named]].is_wanted_sorted = true;
    }
    plan->has_vector_form &= rows <= LISTED_DICE && plan->held_rows <= HELD_DICE &&
                             rules->source != SOURCE_DECK &&
                             !dice_pool_separate_explosion(tree, rules) &&
                             (rules->source != SOURCE_OF || repeats_evenly(tree, pool));
}

static void add_pool(sampler_plan *plan, pool_plan pool) {
    if (!pool.is_simple) {
        plan_listing(plan, &pool);
    }
    plan->pools[plan->pool_count++] = pool;
    plan->cost_varies |= pool_cost_varies(&pool);
    if (pool.select_count && !pool.shortcut.applies && pool.most_dice > plan->stored_dice) {
        plan->stored_dice = pool.most_dice < STORED_DICE ? pool.most_dice : STORED_DICE;
    }
}

bool sampler_plan_init(sampler_plan *plan, const dice_tree *tree) {
    size_t rolling = 0;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        rolling += dice_node_rolls(&tree->nodes[i]);
    }
    *plan = (sampler_plan){
        .tree = tree,
        .pools = calloc(rolling + 1, sizeof *plan->pools),
        .pool_of = calloc((size_t)dice_root(tree) + 1, sizeof *plan->pool_of),
        .rows = calloc((size_t)dice_root(tree) + 1, sizeof *plan->rows),
        .most_sets = HELD_SETS / (uint32_t)(rolling ? rolling : 1),
        .has_vector_form = true,
        .has_condition = tree->nodes[dice_root(tree)].op == DICE_GIVEN,
    };
    if (!plan->pools || !plan->pool_of || !plan->rows) {
        sampler_plan_release(plan);
        return false;
    }
    for (uint32_t i = 0; i < tree->node_count; i++) {
        if (dice_node_rolls(&tree->nodes[i])) {
            plan->pool_of[i] = plan->pool_count;
            add_pool(plan, pool_plan_of(tree, &tree->nodes[i]));
        }
        plan->has_vector_form &= tree->nodes[i].op != DICE_TURNS;
        plan->cost_varies |= node_cost_varies(&tree->nodes[i]);
    }
    plan_rows(plan);
    return true;
}

void sampler_plan_release(sampler_plan *plan) {
    free(plan->pools);
    free(plan->pool_of);
    free(plan->rows);
}
