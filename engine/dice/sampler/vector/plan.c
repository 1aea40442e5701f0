#include "sampler/vector/plan.h"

#include <stdlib.h>

#include "language/arithmetic.h"
#include "language/bounds.h"

static bool may_overflow(const pool_plan *pool) {
    return pool->rules && dice_sum_may_overflow(pool->rules);
}

static bool has_small_faces(const pool_plan *pool) {
    enum { SMALL = 1 << 12 };
    return pool->batch.dice && pool->die.lowest >= 0 && pool->die.highest < SMALL;
}

static bool has_one_fixed_repeat(const dice_tree *tree, const pool_plan *pool) {
    const dice_clause *clause = pool->clauses;
    return pool->repeat_count == 1 && has_small_faces(pool) &&
           tree->nodes[clause->operand].op == DICE_NUMBER &&
           (clause->limit == DICE_NONE || tree->nodes[clause->limit].op == DICE_NUMBER);
}

/* The shortcut for a pool of `count` dice. */
static pool_shortcut shortcut_of(const dice_tree *tree, const pool_plan *pool, uint32_t count) {
    dice_window kept = {0, count};
    for (uint32_t i = 0; i < pool->select_count; i++) {
        const dice_clause *clause = &pool->clauses[pool->repeat_count + i];
        const dice_node *amount = &tree->nodes[clause->operand];
        if (!dice_is_fixed(amount)) {
            return (pool_shortcut){0};
        }
        kept = dice_window_select(kept, clause->kind, amount->low);
    }
    uint32_t above = count - kept.end;
    bool drops_ends = kept.start <= SHORTCUT_ENDS && above <= SHORTCUT_ENDS;
    bool keeps_low = kept.end <= SHORTCUT_ENDS;
    bool keeps_high = count - kept.start <= SHORTCUT_ENDS;
    if (count > 2 * SHORTCUT_ENDS || kept.start > 1 || above > 1) { /* whichever tracks fewer */
        drops_ends &= !keeps_low && !keeps_high;
    }
    pool_shortcut found = {drops_ends || keeps_low || keeps_high, !drops_ends};
    for (uint32_t i = 0; i < SHORTCUT_ENDS; i++) {
        found.lowest[i] =
            drops_ends ? i < kept.start : keeps_low && kept.start <= i && i < kept.end;
        found.highest[i] =
            drops_ends ? i < above : !keeps_low && above <= i && i < count - kept.start;
    }
    return found;
}

/* Whether the pool's count may vary: it then drops just the lowest die, or the highest, or none. */
static bool any_count_will_do(const dice_tree *tree, const pool_plan *pool) {
    const dice_clause *clause = pool->clauses;
    return !pool->repeat_count &&
           (!pool->select_count ||
            (pool->select_count == 1 && tree->nodes[clause->operand].high == 1 &&
             (clause->kind == DICE_DROP_LOWEST || clause->kind == DICE_DROP_HIGHEST)));
}

pool_shortcut shortcut_for(const dice_tree *tree, const pool_plan *pool) {
    bool count_is_fixed = pool->least_dice == pool->most_dice;
    if (!pool->is_simple || pool->most_dice == 0 || pool->most_dice > SHORTCUT_DICE ||
        !pool->batch.dice || pool->die.listed || pool->counted || pool->separate ||
        (pool->repeat_count ? !has_one_fixed_repeat(tree, pool) : may_overflow(pool)) ||
        !(count_is_fixed || any_count_will_do(tree, pool))) {
        return (pool_shortcut){0};
    }
    return shortcut_of(tree, pool, count_is_fixed ? pool->most_dice : SHORTCUT_DICE);
}

/* Enough that a vector seldom needs more, as a branch that is often wrong costs many rolls. */
static uint32_t eager_rolls(const dice_tree *tree, const pool_plan *pool) {
    if (!pool->repeat_count || !has_small_faces(pool)) {
        return 0;
    }
    const dice_clause *clause = pool->clauses;
    int32_t limit = clause->limit == DICE_NONE ? INT32_MAX : tree->nodes[clause->limit].low;
    double chance = dice_die_matching(&pool->die, clause->test, tree->nodes[clause->operand].low) /
                    (double)pool->die.count;
    int32_t most = dice_lowest(limit, (int32_t)pool->batch.dice - 1);
    int32_t rolls = 0;
    double needed = chance;
    for (; rolls < most && needed > 1.0 / 128; rolls++) {
        needed *= chance;
    }
    return (uint32_t)rolls;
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

/* Has the dice terms among a pool's parts thrown where the pool wants them. */
static void place_parts(const sampler_plan *plan, const dice_pool *rules, uint32_t row) {
    for (uint32_t i = 0; i < rules->entry_count; i++) {
        uint32_t part = dice_pool_entries(plan->tree, rules)[i].node;
        const dice_pool *held = dice_held_pool(plan->tree, part);
        if (held && held->source == SOURCE_DICE) {
            layout_of_node(plan, part)->first_row = row;
        }
        row += held ? layout_of_node(plan, part)->rows : 1;
    }
}

static bool sums_ends(const dice_tree *tree, const pool_plan *pool) {
    const dice_clause *last = dice_pool_last_clause(tree, pool->rules);
    if (!last || (last->kind != DICE_KEEP_LOWEST && last->kind != DICE_KEEP_HIGHEST)) {
        return false;
    }
    const dice_node *amount = &tree->nodes[last->operand];
    return !pool->rules->is_held && !may_overflow(pool) && amount->op == DICE_NUMBER &&
           amount->value >= 1 && amount->value <= SHORTCUT_ENDS;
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
    layout->sums_ends = sums_ends(tree, pool);
    bool holds_parts = rules->source == SOURCE_PARTS && !may_grow;
    if (rules->is_held || rules->source == SOURCE_OF ||
        holds_parts) { /* others share the first rows */
        layout->first_row = LISTED_DICE + plan->held_rows;
        plan->held_rows += layout->most_rows;
    }
    if (holds_parts) {
        place_parts(plan, rules, layout->first_row);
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
    *layout = (pool_layout){shortcut_for(plan->tree, pool), may_overflow(pool),
                            draw_rejected(pool->die.count), eager_rolls(plan->tree, pool)};
    if (pool->rules && !pool->is_simple) {
        plan_listing(plan, pool);
        plan->has_vector_form &=
            pool->rules->source != SOURCE_DECK || is_small_deck(plan->tree, pool->rules);
    }
    plan->cost_varies |= pool_cost_varies(pool);
    plan->may_refuse |= layout->may_overflow;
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
    plan->may_refuse |= plan->cost_varies || root->is_risky;
    plan_rows(plan);
    return true;
}

void sampler_plan_release(sampler_plan *plan) {
    pool_plans_release(&plan->pools);
    free(plan->layouts);
    free(plan->rows);
}
