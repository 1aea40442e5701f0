/* What can be known about sampling a function before any die is rolled. A plan borrows its
 * function's tree, never changes, and is shared by all threads. Making one takes linear time. */
#pragma once

#include "language/function.h"
#include "language/pool.h"
#include "sampler/draw.h"

enum {
    SHORTCUT_DICE = 1 << 16, /* the largest pool that may take the shortcut */
    STORED_DICE = 1 << 14,   /* the largest pool that vector code keeps or drops from */
    LISTED_DICE = 64,        /* the largest that it holds in order, if the pool is not simple */
    HELD_DICE = 512,         /* and how many such dice it holds in all */
    HELD_SETS = 1 << 20,     /* how many sets the plain code holds, shared evenly among pools */
};

/* A total that needs no stored dice: so many times their sum, their lowest and their highest.
 * `4d6dl1` is {1, -1, 0}, and `2d20kh` is {0, 0, 1}. */
typedef struct pool_shortcut {
    bool applies;
    int32_t sum;
    int32_t lowest;
    int32_t highest;
} pool_shortcut;

/* A pool, or a range, which is rolled as a pool of one die. Most of this is only for dice. */
typedef struct pool_plan {
    const dice_node *node;
    const dice_pool *rules; /* NULL for a range */
    bool is_simple;         /* its total needs no list of its dice */
    uint32_t count_node;    /* DICE_NONE for a range */
    uint32_t first_node;    /* its faces run between these two nodes; DICE_NONE is 1 */
    uint32_t last_node;     /* DICE_NONE if they are listed */
    uint32_t least_dice;    /* bounds of the count, with 0 for any less */
    uint32_t most_dice;

    bool die_is_fixed;
    dice_die die;     /* if not, only bounds of the faces. A `count` of 0 stands for 2^32 */
    draw_batch batch; /* none unless the die is fixed */

    const dice_clause *clauses; /* rerolls and the explosion, then drops and keeps, then count */
    uint32_t repeat_count;
    uint32_t select_count;
    const dice_clause *counted; /* or NULL */

    uint64_t least_repeats; /* dice that rerolls and the explosion are sure to add to each die */
    bool repeats_vary;      /* whether they may add more */
    bool may_never_end;
    bool explodes;
    bool may_clamp; /* while the dice are added */
    pool_shortcut shortcut;

    /* If it is not simple: the rows that vector code needs for its dice, and the first of them. */
    uint32_t rows;
    uint32_t first_row;
    bool is_wanted_sorted; /* by a name that reads it */
} pool_plan;

static inline bool pool_cost_varies(const pool_plan *pool) {
    return pool->least_dice != pool->most_dice || pool->repeats_vary || !pool->is_simple;
}

static inline bool clause_needs_order(const dice_clause *clause) {
    return !dice_clause_acts_on_each(clause) && clause->kind != DICE_KEEP_VALUES &&
           clause->kind != DICE_COUNT;
}

static inline bool node_cost_varies(const dice_node *node) {
    return node->op == DICE_TURNS || node->op == DICE_GIVEN;
}

typedef struct sampler_plan {
    const dice_tree *tree;
    pool_plan *pools; /* with the ranges, in the order of evaluation */
    uint32_t pool_count;
    uint32_t *pool_of; /* for each node that rolls, its index in `pools` */
    uint32_t *rows;    /* for each node, the row that holds its values in vector code */
    uint32_t row_count;
    uint32_t stored_dice; /* the most that vector code holds at once, per lane */
    uint32_t held_rows;
    uint32_t most_sets;   /* in one pool that is not simple */
    bool has_vector_form; /* if not, all is left to the plain code */
    bool has_condition;
    bool cost_varies; /* if not, only a budget seen to be too small can refuse a roll */
} sampler_plan;

static inline const pool_plan *plan_of_node(const sampler_plan *plan, uint32_t node) {
    return &plan->pools[plan->pool_of[node]];
}

/* False if memory ran out, which leaves nothing to release. */
bool sampler_plan_init(sampler_plan *plan, const dice_tree *tree);
void sampler_plan_release(sampler_plan *plan);

/* `node` rolls. */
pool_plan pool_plan_of(const dice_tree *tree, const dice_node *node);

/* The faces from `first` to `last`, or just a 0 if there are none. */
static inline dice_die die_between(int32_t first, int32_t last) {
    return last < first ? (dice_die){NULL, 1, 0, 0}
                        : (dice_die){NULL, (uint32_t)last - (uint32_t)first + 1, first, last};
}

/* cost.c: what sampling costs at the least, by arithmetic on a plan. */

/* The work that one evaluation is sure to tell its meter of. */
double cost_in_work(const sampler_plan *plan);

/* If every evaluation costs the same and the budget is too small for them all, refuses the very
 * roll that evaluating one after another would have stopped at. */
parlor_status cost_check_budget(const sampler_plan *plan, uint64_t samples, uint64_t budget,
                                parlor_shortfall *shortfall, parlor_error *error);
