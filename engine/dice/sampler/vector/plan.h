/* How vector code is to evaluate a function. A plan borrows its function's tree, never changes, and
 * is shared by all threads. */
#pragma once

#include "evaluator/pool_plan.h"

enum {
    SHORTCUT_DICE = 1 << 16, /* the largest pool that may take the shortcut */
    SHORTCUT_ENDS = 2,       /* the dice that it tracks at each end */
    STORED_DICE = 1 << 14,   /* the largest pool that vector code keeps or drops from */
    LISTED_DICE = 64,        /* the largest that it holds in order, if the pool is not simple */
    HELD_DICE = 512,         /* and how many such dice it holds in all */
    DECK_ENTRIES = 128,      /* the most in a deck that it draws from */
};

/* A total that needs no stored dice: that of a few at the ends, or of all but those. */
typedef struct pool_shortcut {
    bool applies;
    bool keeps_ends;
    bool lowest[SHORTCUT_ENDS]; /* whether it takes the lowest, and the second lowest */
    bool highest[SHORTCUT_ENDS];
} pool_shortcut;

typedef struct pool_layout {
    pool_shortcut shortcut;
    bool may_overflow; /* while its dice are added */
    uint32_t rejected; /* as in `sizes`, if its die is fixed */

    /* The rolls of its first reroll or explosion that are worth making without asking whether any
     * lane needs them. They are within the limit and the batch, and cannot overflow. */
    uint32_t eager_rolls;

    /* If it is not simple, its dice lie in rows from `first_row` on. They need `rows`, and a
     * separate explosion may take that up to `most_rows`. */
    uint32_t rows;
    uint32_t most_rows;
    uint32_t first_row;
    bool is_wanted_sorted; /* by a name that reads it */
    bool sums_ends;        /* its value is the one or two dice that its last clause keeps */
} pool_layout;

typedef struct sampler_plan {
    const dice_tree *tree;
    pool_plans pools;
    pool_layout *layouts; /* one for each of those */
    uint32_t *rows;       /* for each node, the row that holds its values */
    uint32_t row_count;
    uint32_t stored_dice; /* the most that vector code holds at once, per lane */
    uint32_t held_rows;
    bool has_vector_form; /* if not, all is left to the evaluator */
    bool has_condition;
    bool cost_varies;
    bool may_refuse; /* if not, only a budget seen to be too small can refuse a roll */
} sampler_plan;

/* False if memory ran out, which leaves nothing to release. */
bool sampler_plan_init(sampler_plan *plan, const dice_tree *tree);
void sampler_plan_release(sampler_plan *plan);

static inline pool_layout *layout_of(const sampler_plan *plan, const pool_plan *pool) {
    return &plan->layouts[pool - plan->pools.pools];
}

pool_shortcut shortcut_for(const dice_tree *tree, const pool_plan *pool);

static inline bool pool_cost_varies(const pool_plan *pool) {
    return pool->least_dice != pool->most_dice || pool->repeats_vary ||
           (!pool->is_simple && (pool->separate || pool->rules->source == SOURCE_DECK)) ||
           pool->node->body != DICE_NONE;
}

static inline bool node_cost_varies(const dice_node *node) {
    return node->op == DICE_TURNS || node->op == DICE_GIVEN;
}

static inline bool clause_needs_order(const dice_clause *clause) {
    return !dice_clause_acts_on_each(clause) && clause->kind != DICE_KEEP_VALUES &&
           clause->kind != DICE_DROP_MATCHING && clause->kind != DICE_COUNT;
}
