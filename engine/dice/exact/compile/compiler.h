/* What the parts of compiling share. notes.c finds out who reads what, schedule.c makes the tasks
 * and places the cases, joint_layout.c lays out pools, and sums.c says how to regroup a sum. */
#pragma once

#include "exact/compile/notes.h"
#include "exact/compile/schedule.h"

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
    schedule *out;
    const dice_node *nodes;
    node_notes *notes;
    open_cases *open; /* by depth, from 1 */
    uint32_t depth;
    sum_term *free_terms; /* a node is a term at most once, so there is room for them all */
    uint32_t *free_inputs;
    joint_lot *free_lots;
    uint32_t searches;
} compiler;

/* Its LOT_VALUES still have a node as their `from`. */
joint_layout compile_lay_out_joint(compiler *self, uint32_t node);

/* Lists the terms of a sum from `next` on, and gives the end of the list. */
sum_term *compile_collect_terms(const compiler *self, uint32_t node, bool negated, sum_term *next);

/* Sorts terms into groups that share no binding, and gives the start of one near the middle. If all
 * are one group that is 0, and `busiest` is the binding that the most of them use. */
uint32_t compile_split_terms(compiler *self, sum_term *terms, uint32_t count, uint32_t *busiest);

/* Whether the deal that reads `node` assumes the value of this operand, which so needs no cases.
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
