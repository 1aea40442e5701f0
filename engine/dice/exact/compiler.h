/* What the two halves of compiling share: program.c places cases, and sums.c regroups sums. */
#pragma once

#include "exact/program.h"

/* What is known of one node of the tree. */
typedef struct node_notes {
    bool in_slot;
    uint32_t last_read; /* of a binding */
    uint64_t magnitude; /* no sum of any of its terms is further from 0 */

    /* Scratch for sums.c: which of the terms in hand use this binding. */
    uint32_t last_user;
    uint32_t users;
} node_notes;

typedef struct open_cases {
    uint32_t slot;
    uint32_t source;    /* a task */
    uint32_t opened_at; /* the count of tasks then */
    uint32_t read_at;   /* the count of tasks just after the slot was last read */
} open_cases;

typedef struct sum_term {
    uint32_t node;
    bool negated;
    uint32_t group; /* the index of an earlier term of the same group, or its own */
} sum_term;

typedef struct compiler {
    program *out;
    const dice_node *nodes;
    node_notes *notes;
    open_cases *open; /* by depth, from 1 */
    uint32_t depth;
    sum_term *free_terms; /* a node is a term at most once, so there is room for them all */
} compiler;

/* These give the index of a new task. */
uint32_t compile_node(compiler *self, uint32_t node);
uint32_t compile_sum(compiler *self, uint32_t node);
uint32_t compile_operation(compiler *self, task operation);

/* Opens cases for a binding, and first for any other that its definition shares with the rest. */
void compile_open_binding(compiler *self, uint32_t binding);

/* Wraps `body` in all the cases that were opened beyond `depth`. */
uint32_t compile_close_cases(compiler *self, uint32_t depth, uint32_t body);

/* The binding that `node` makes or reads, if it has no cases yet; otherwise DICE_NONE. */
static inline uint32_t compile_pending_binding(const compiler *self, uint32_t node) {
    dice_op op = self->nodes[node].op;
    uint32_t binding = op == DICE_BIND   ? node
                       : op == DICE_READ ? self->nodes[node].left
                                         : DICE_NONE;
    return binding == DICE_NONE || self->notes[binding].in_slot ? DICE_NONE : binding;
}

static inline bool compile_is_sum(const dice_node *node) {
    return node->op == DICE_ADD || node->op == DICE_SUBTRACT;
}
