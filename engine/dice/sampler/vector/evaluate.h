/* The vector_round of round.h, at the width that the including file is compiled for. */
#pragma once

#include <string.h>

#include "sampler/vector/pool.h"

static const vector *filled_row(sampler_table *table, uint32_t node, size_t vectors) {
    const dice_node *source = &table->plan->tree->nodes[node];
    vector *row = (vector *)table_row(table, node);
    if (source->op == DICE_NUMBER) {
        vector value = splat(source->value);
        for (size_t i = 0; i < vectors; i++) {
            row[i] = value;
        }
    }
    return row;
}

static void calculate(sampler_table *table, const dice_node *node, vector *out, size_t vectors) {
    static const vector zeros[LANES / WIDTH];
    if (dice_is_binary(node->op)) {
        apply_to_rows(node->op, filled_row(table, node->left, vectors),
                      filled_row(table, node->right, vectors), out, vectors);
    } else if (node->op == DICE_NEGATE) {
        apply_to_rows(DICE_SUBTRACT, zeros, filled_row(table, node->left, vectors), out, vectors);
    } else if (node->op == DICE_BIND) {
        memcpy(out, filled_row(table, node->left, vectors), vectors * sizeof *out);
    }
}

static bool evaluate_round(sampler_table *table, size_t lanes) {
    const dice_tree *tree = table->plan->tree;
    const pool_plan *pool = table->plan->pools;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        if (!dice_node_rolls(&tree->nodes[i])) {
            calculate(table, &tree->nodes[i], (vector *)table_row(table, i), lanes / WIDTH);
        } else if (!roll_pool(table, pool++, table_row(table, i), lanes)) {
            return false;
        }
    }
    filled_row(table, dice_root(tree), lanes / WIDTH);
    return meter_work(&table->meter, (uint64_t)tree->node_count * lanes);
}
