/* One throw of a function, in the plainest way: node by node, drawing from a ChaCha20 stream. */
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "language/arithmetic.h"
#include "language/function.h"
#include "language/roller.h"

struct parlor_roll {
    int32_t result;
    size_t term_count;
    rolled_term terms[];
};

/* A term's own label, or that of the nearest group around it. Dice that only set the count or size
 * of other dice do not share their label. */
static const char *label_of(const dice_tree *tree, const dice_node *term) {
    for (const dice_node *node = term; node < tree->nodes + tree->node_count; node++) {
        if (node->first > term->first) {
            continue;
        }
        if (node != term && dice_node_rolls(node)) {
            break;
        }
        if (node->label) {
            return node->label;
        }
    }
    return NULL;
}

static parlor_status roll_term(roller *roll, const dice_node *node, rolled_term *out) {
    const char *label = label_of(roll->tree, node);
    if (label) {
        out->label = strdup(label);
        if (!out->label) {
            return fail_no_memory(roll->error);
        }
    }
    parlor_status status =
        (node->op == DICE_POOL ? dice_roll_pool : dice_roll_range)(roll, node, out);
    out->term.span = node->span;
    out->term.label = out->label;
    out->term.dice = out->dice;
    return status;
}

static parlor_status evaluate(roller *roll, parlor_roll *out) {
    int32_t *values = roll->values;
    for (uint32_t i = 0; i < roll->tree->node_count; i++) {
        const dice_node *node = &roll->tree->nodes[i];
        if (dice_node_rolls(node)) {
            rolled_term *rolled = &out->terms[out->term_count++];
            parlor_status status = roll_term(roll, node, rolled);
            if (status != PARLOR_OK) {
                return status;
            }
            values[i] = rolled->term.total;
        } else if (node->op == DICE_NUMBER) {
            values[i] = node->value;
        } else if (dice_is_binary(node->op)) {
            values[i] = dice_apply(node->op, values[node->left], values[node->right]);
        } else {
            values[i] =
                node->op == DICE_NEGATE ? dice_negate(values[node->left]) : values[node->left];
        }
    }
    out->result = values[dice_root(roll->tree)];
    return PARLOR_OK;
}

parlor_status parlor_function_roll(const parlor_function *function, const parlor_seed *seed,
                                   uint64_t dice_budget, parlor_roll **roll,
                                   parlor_shortfall *shortfall, parlor_error *error) {
    const dice_tree *tree = &function->tree;
    roller state = {
        .tree = tree,
        .values = calloc(tree->node_count, sizeof *state.values),
        .budget = dice_budget,
        .shortfall = shortfall,
        .error = error,
    };
    parlor_random_init(&state.random, seed, "dice roll", 0);
    parlor_roll *made = calloc(1, sizeof *made + tree->node_count * sizeof *made->terms);
    parlor_status status;
    if (made && state.values) {
        status = evaluate(&state, made);
    } else {
        status = fail_no_memory(error);
    }
    free(state.values);
    if (status != PARLOR_OK) {
        parlor_roll_free(made);
        return status;
    }
    *roll = made;
    return PARLOR_OK;
}

void parlor_roll_free(parlor_roll *roll) {
    for (size_t i = 0; roll && i < roll->term_count; i++) {
        free(roll->terms[i].label);
        free(roll->terms[i].dice);
        free(roll->terms[i].parts);
    }
    free(roll);
}

int32_t parlor_roll_result(const parlor_roll *roll) {
    return roll->result;
}

const parlor_term *parlor_roll_term(const parlor_roll *roll, size_t index) {
    return index < roll->term_count ? &roll->terms[index].term : NULL;
}
