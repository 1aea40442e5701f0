/* Regroups a run of sums that cannot overflow, and so may be added in any order.
 *
 * Terms that share no binding go into separate groups, so that five attacks with a d20 each make
 * 5 * 20 cases rather than 20^5, in whatever order they were typed. Groups are added in a balanced
 * tree, which suits fast multiplication. */
#include <stdlib.h>

#include "exact/compile/compiler.h"

sum_term *compile_collect_terms(const compiler *self, uint32_t node, bool negated, sum_term *next) {
    const dice_node *at = &self->nodes[node];
    if (!notes_is_sum(at)) {
        *next = (sum_term){node, negated};
        return next + 1;
    }
    next = compile_collect_terms(self, at->left, negated, next);
    return compile_collect_terms(self, at->right, negated != (at->op == DICE_SUBTRACT), next);
}

static uint32_t find_group(sum_term *terms, uint32_t index) {
    while (terms[index].group != index) {
        index = terms[index].group = terms[terms[index].group].group;
    }
    return index;
}

static void join_groups(sum_term *terms, uint32_t a, uint32_t b) {
    a = find_group(terms, a);
    b = find_group(terms, b);
    terms[a > b ? a : b].group = a > b ? b : a;
}

/* Joins the terms that share a binding, and gives the binding that the most terms use. */
static uint32_t join_by_bindings(compiler *self, sum_term *terms, uint32_t count) {
    uint32_t busiest = DICE_NONE;
    uint32_t most_users = 1;
    self->searches++;
    for (uint32_t i = 0; i < count; i++) {
        terms[i].group = i;
        for (uint32_t node = self->nodes[terms[i].node].first; node <= terms[i].node; node++) {
            uint32_t binding = compile_pending_binding(self, node);
            if (binding == DICE_NONE) {
                continue;
            }
            node_notes *notes = &self->notes[binding];
            if (notes->last_search != self->searches) {
                notes->last_search = self->searches;
                notes->users = 1;
            } else if (notes->last_user != i) {
                join_groups(terms, notes->last_user, i);
                notes->users++;
            }
            notes->last_user = i;
            if (notes->users > most_users) {
                most_users = notes->users;
                busiest = binding;
            }
        }
    }
    return busiest;
}

static int by_group(const void *a, const void *b) {
    const sum_term *left = a;
    const sum_term *right = b;
    return left->group != right->group ? (left->group > right->group ? 1 : -1)
                                       : (left->node > right->node) - (left->node < right->node);
}

uint32_t compile_split_terms(compiler *self, sum_term *terms, uint32_t count, uint32_t *busiest) {
    *busiest = join_by_bindings(self, terms, count);
    for (uint32_t i = 0; i < count; i++) {
        terms[i].group = terms[terms[i].group].group;
    }
    qsort(terms, count, sizeof *terms, by_group);
    uint32_t split = 0;
    for (uint32_t i = 1; i < count && split < count / 2; i++) {
        if (terms[i].group != terms[i - 1].group) {
            split = i;
        }
    }
    return split;
}
