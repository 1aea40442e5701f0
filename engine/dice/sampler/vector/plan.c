#include "sampler/vector/plan.h"

#include <stdlib.h>

#include "language/arithmetic.h"
#include "language/bounds.h"

static bool may_overflow(const pool_plan *pool) {
    return pool->rules && dice_sum_may_overflow(pool->rules);
}

pool_shortcut shortcut_for(const dice_tree *tree, const pool_plan *pool) {
    const pool_shortcut none = {0};
    uint32_t count = pool->most_dice;
    if (!pool->is_simple || count != pool->least_dice || count == 0 || count > SHORTCUT_DICE ||
        !pool->batch.dice || pool->die.listed || pool->repeat_count || pool->counted ||
        pool->separate || may_overflow(pool)) {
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

/* Rows are used as a stack, so a long run of sums needs two. Whatever a repeated body uses stays
 * off the stack until its parent is done, as does each whole number in a fraction. A binding
 * outlives its place there, so it has a row of its own above the stack, which its reads share. */
static void plan_rows(sampler_plan *plan) {
    const dice_tree *tree = plan->tree;
    uint32_t height = 0;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        const dice_node *node = &tree->nodes[i];
        plan->rows[i] = node->first == i ? height : plan->rows[node->first];
        height = node->is_fraction ? height : plan->rows[i] + 1;
        bool is_repeated =
            node->repeater != DICE_NONE && dice_repeated_body(tree, node->repeater) == i;
        for (uint32_t inner = node->first; is_repeated && inner < i; inner++) {
            height = plan->rows[inner] >= height ? plan->rows[inner] + 1 : height;
        }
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

static pool_layout *layout_of_node(const sampler_plan *plan, uint32_t node) {
    return layout_of(plan, plan_of_node(&plan->pools, node));
}

static void want_sorted(const sampler_plan *plan, const dice_pool *pool) {
    for (; pool->source == SOURCE_NAME; pool = dice_node_pool(plan->tree, pool->named)) {
        layout_of_node(plan, pool->named)->is_wanted_sorted = true;
    }
}

static void plan_listing(sampler_plan *plan, const pool_plan *pool) {
    const dice_tree *tree = plan->tree;
    const dice_pool *rules = pool->rules;
    uint64_t rows = pool->most_dice;
    bool may_grow = pool->separate;
    uint32_t parts =
        rules->source == SOURCE_PARTS ? rules->entry_count : rules->source == SOURCE_NAME;
    for (uint32_t i = 0; i < parts; i++) {
        uint32_t part = rules->entry_count ? dice_pool_entries(tree, rules)[i].node : rules->named;
        const pool_layout *held = dice_held_pool(tree, part) ? layout_of_node(plan, part) : NULL;
        rows += held ? held->rows : 1;
        may_grow |= held && held->most_rows > held->rows;
    }
    pool_layout *layout = layout_of(plan, pool);
    layout->rows = rows <= LISTED_DICE ? (uint32_t)rows : 0;
    layout->most_rows = may_grow ? LISTED_DICE : layout->rows;
    if (rules->is_held || rules->source == SOURCE_OF) { /* all others share the first rows */
        layout->first_row = LISTED_DICE + plan->held_rows;
        plan->held_rows += layout->most_rows;
    }
    for (uint32_t i = 0; i < rules->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, rules)[i];
        if (clause_needs_order(clause)) {
            want_sorted(plan, rules);
        }
        if (clause->kind == DICE_COUNT_PAIRS) {
            want_sorted(plan, dice_node_pool(tree, clause->operand));
        }
    }
    plan->has_vector_form &= rows <= LISTED_DICE && plan->held_rows <= HELD_DICE;
}

static bool is_small_deck(const dice_tree *tree, const dice_pool *deck) {
    int64_t cards = 0;
    for (uint32_t i = 0; i < deck->entry_count; i++) {
        cards += dice_highest(tree->nodes[dice_pool_entries(tree, deck)[i].node].high, 0);
    }
    return deck->entry_count <= DECK_ENTRIES && cards <= INT32_MAX;
}

static void plan_pool(sampler_plan *plan, const pool_plan *pool) {
    pool_layout *layout = layout_of(plan, pool);
    *layout = (pool_layout){shortcut_for(plan->tree, pool), may_overflow(pool)};
    if (pool->rules && !pool->is_simple) {
        plan_listing(plan, pool);
        plan->has_vector_form &=
            pool->rules->source != SOURCE_DECK || is_small_deck(plan->tree, pool->rules);
    }
    plan->cost_varies |= pool_cost_varies(pool);
    if (pool->select_count && !layout->shortcut.applies && pool->most_dice > plan->stored_dice) {
        plan->stored_dice = pool->most_dice < STORED_DICE ? pool->most_dice : STORED_DICE;
    }
}

bool sampler_plan_init(sampler_plan *plan, const dice_tree *tree) {
    const dice_node *root = &tree->nodes[dice_root(tree)];
    *plan = (sampler_plan){tree, .has_vector_form = true, .has_condition = root->op == DICE_GIVEN};
    if (pool_plans_init(&plan->pools, tree)) {
        plan->layouts = calloc(plan->pools.count + 1, sizeof *plan->layouts);
        plan->rows = calloc((size_t)dice_root(tree) + 1, sizeof *plan->rows);
    }
    if (!plan->layouts || !plan->rows) {
        sampler_plan_release(plan);
        return false;
    }
    for (uint32_t i = 0; i < tree->node_count; i++) {
        if (dice_node_rolls(&tree->nodes[i])) {
            plan_pool(plan, plan_of_node(&plan->pools, i));
        }
        plan->cost_varies |= node_cost_varies(&tree->nodes[i]);
    }
    plan->may_refuse = plan->cost_varies || root->is_risky;
    plan_rows(plan);
    return true;
}

void sampler_plan_release(sampler_plan *plan) {
    pool_plans_release(&plan->pools);
    free(plan->layouts);
    free(plan->rows);
}
