/* What the parts of compiling share. notes.c finds out who reads what, program.c makes the tasks
 * and places the cases, joint_layout.c lays out pools, and sums.c says how to regroup a sum. */
#pragma once

#include "exact/program.h"

/* What is known of one node of the tree. */
typedef struct node_notes {
    bool in_slot;
    uint64_t magnitude; /* no sum of any of its terms is further from 0 */

    /* The binding that this node makes or reads, or DICE_NONE. The `let`s that depend on one
     * another count as one binding, for which one of their DICE_LET nodes stands. */
    uint32_t uses;

    /* Of a binding. Its cases must cover the nodes from the first to the last of these. */
    uint32_t first_use;
    uint32_t last_use;
    bool is_open;

    uint32_t let; /* of a node in a `let`, its DICE_LET; of that, another in its group or itself */
    uint32_t view_of; /* of a name with clauses that the joint of a pool can read: that pool */
    uint32_t assumed; /* of a held pool: a view that its other views need the number of */
    bool is_listed;   /* of a held pool: another joint needs its very dice */

    /* Scratch for sums.c: which of the terms in hand use this binding. */
    uint32_t last_search;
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
    uint32_t *free_inputs;
    joint_lot *free_lots;
    uint32_t searches;
} compiler;

void compile_take_notes(const dice_tree *tree, node_notes *notes);

/* The first DICE_LET, if there is one; each has the next as its `right`. */
static inline uint32_t compile_first_let(const dice_tree *tree) {
    const dice_node *root = &tree->nodes[dice_root(tree)];
    return root->op == DICE_GIVEN ? root->left : dice_root(tree);
}

/* The DICE_LET that stands for the group of `let`. */
uint32_t compile_group_of(node_notes *notes, uint32_t let);

/* Its LOT_VALUES still have a node as their `from`. */
joint_layout compile_lay_out_joint(compiler *self, uint32_t node);

/* Lists the terms of a sum from `next` on, and gives the end of the list. */
sum_term *compile_collect_terms(const compiler *self, uint32_t node, bool negated, sum_term *next);

/* Sorts terms into groups that share no binding, and gives the start of one near the middle. If all
 * are one group that is 0, and `busiest` is the binding that the most of them use. */
uint32_t compile_split_terms(compiler *self, sum_term *terms, uint32_t count, uint32_t *busiest);

/* Whether the sweep that reads `node` assumes the value of this operand, which so needs no cases.
 */
static inline bool compile_is_assumed(const compiler *self, uint32_t node, uint32_t operand) {
    uint32_t pool = self->notes[node].view_of;
    return pool != DICE_NONE &&
           self->notes[pool].assumed == joint_origin_of(self->out->tree, operand);
}

/* The binding that `node` makes or reads, if it has no cases yet; otherwise DICE_NONE. */
static inline uint32_t compile_pending_binding(const compiler *self, uint32_t node) {
    uint32_t binding = self->notes[node].uses;
    return binding == DICE_NONE || self->notes[binding].is_open ? DICE_NONE : binding;
}

static inline bool compile_is_sum(const dice_node *node) {
    return node->op == DICE_ADD || node->op == DICE_SUBTRACT;
}
