/* The vector_round of round.h, at the width that the including file is compiled for. */
#pragma once

#include <string.h>

#include "sampler/vector/listed.h"

static const vector *filled_row(sampler_workspace *space, uint32_t node, size_t vectors) {
    const dice_node *source = &space->plan->tree->nodes[node];
    vector *row = (vector *)workspace_row(space, node);
    if (source->op == DICE_NUMBER) {
        vector value = splat(source->value);
        for (size_t i = 0; i < vectors; i++) {
            row[i] = value;
        }
    }
    return row;
}

static void calculate(sampler_workspace *space, const dice_node *node, vector *out,
                      size_t vectors) {
    static const vector zeros[LANES / WIDTH];
    if (node->op == DICE_BIND || node->op == DICE_GIVEN || node->op == DICE_LET) {
        uint32_t value = node->op == DICE_LET ? node->right : node->left;
        memmove(out, filled_row(space, value, vectors), vectors * sizeof *out);
    } else if (node->op == DICE_IF) {
        const vector *tests = filled_row(space, node->left, vectors);
        const vector *then = filled_row(space, node->right, vectors);
        const vector *otherwise = filled_row(space, node->third, vectors);
        for (size_t i = 0; i < vectors; i++) {
            out[i] = choose(tests[i] != 0, then[i], otherwise[i]);
        }
    } else if (dice_is_binary(node->op)) {
        apply_to_rows(node->op, filled_row(space, node->left, vectors),
                      filled_row(space, node->right, vectors), out, vectors);
    } else if (node->op == DICE_NEGATE) {
        apply_to_rows(DICE_SUBTRACT, zeros, filled_row(space, node->left, vectors), out, vectors);
    }
}

static bool evaluate_rows(sampler_workspace *space, uint32_t root, uint32_t repeater, size_t lanes);

/* Puts each fresh value of an `of` in one of its rows. */
static bool repeat_body(sampler_workspace *space, const pool_plan *pool, uint32_t node,
                        size_t lanes) {
    for (uint32_t row = 0; row < pool->rows; row++) {
        if (!evaluate_rows(space, pool->rules->body, node, lanes)) {
            return false;
        }
        put_row(rows_of(space, pool) + (size_t)row * TO_NEXT,
                (const vector *)workspace_row(space, pool->rules->body), lanes / WIDTH);
    }
    return true;
}

static bool roll(sampler_workspace *space, uint32_t node, size_t lanes) {
    const pool_plan *pool = plan_of_node(space->plan, node);
    if (!admit_pool(space, pool, lanes)) {
        return false;
    }
    if (pool->is_simple) {
        return roll_pool(space, pool, workspace_row(space, node), lanes);
    }
    return (pool->rules->source != SOURCE_OF || repeat_body(space, pool, node, lanes)) &&
           roll_listed(space, pool, workspace_row(space, node), lanes);
}

/* Evaluates the subtree of `root`, but for what is repeated within it. */
static bool evaluate_rows(sampler_workspace *space, uint32_t root, uint32_t repeater,
                          size_t lanes) {
    const dice_node *nodes = space->plan->tree->nodes;
    for (uint32_t i = nodes[root].first; i <= root; i++) {
        if (nodes[i].repeater != repeater) {
            continue;
        }
        if (!dice_node_rolls(&nodes[i])) {
            calculate(space, &nodes[i], (vector *)workspace_row(space, i), lanes / WIDTH);
        } else if (!roll(space, i, lanes)) {
            return false;
        }
    }
    filled_row(space, root, lanes / WIDTH);
    return meter_work(&space->meter, (uint64_t)(root + 1 - nodes[root].first) * lanes);
}

static bool evaluate_round(sampler_workspace *space, size_t lanes) {
    const dice_tree *tree = space->plan->tree;
    bool has_condition = space->plan->has_condition;
    if (!meter_charge(&space->meter, has_condition ? lanes : 0) ||
        !evaluate_rows(space, dice_root(tree), DICE_NONE, lanes)) {
        return false;
    }
    if (has_condition) {
        filled_row(space, tree->nodes[dice_root(tree)].right, lanes / WIDTH);
    }
    return true;
}
