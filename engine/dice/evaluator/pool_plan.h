/* What can be known about rolling each pool before any die is rolled. A plan borrows its function's
 * tree, never changes, and may be shared by threads. Making one takes linear time. */
#pragma once

#include "evaluator/draw.h"
#include "language/pool.h"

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
    dice_die die;         /* if not, only bounds of the faces */
    draw_batch batch;     /* none unless the die is fixed */
    draw_rerolls rerolls; /* for its first clause, if that is a fixed reroll with no limit */

    const dice_clause *clauses; /* rerolls and the explosion, then drops and keeps, then count */
    uint32_t repeat_count;      /* not counting an explosion that is separate */
    uint32_t select_count;
    const dice_clause *separate; /* or NULL */
    const dice_clause *counted;  /* or NULL */

    uint64_t least_repeats; /* dice that rerolls and the explosion are sure to add to each die */
    bool repeats_vary;      /* whether they may add more */
    bool may_never_end;
    bool explodes; /* so that a die may be more than a face */
} pool_plan;

typedef struct pool_plans {
    const dice_tree *tree;
    pool_plan *pools; /* with the ranges, in the order of the nodes */
    uint32_t count;
    uint32_t *pool_of; /* for each node that rolls, its index in `pools` */
} pool_plans;

/* False if memory ran out. Release them either way. */
bool pool_plans_init(pool_plans *plans, const dice_tree *tree);
void pool_plans_release(pool_plans *plans);

static inline const pool_plan *plan_of_node(const pool_plans *plans, uint32_t node) {
    return &plans->pools[plans->pool_of[node]];
}

/* `node` rolls. */
pool_plan pool_plan_of(const dice_tree *tree, const dice_node *node);
