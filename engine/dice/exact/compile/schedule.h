/* A function rewritten so that the operands of every task are independent.
 *
 * Whatever must be known rather than random is split into cases: a binding that is read again, and
 * each random operand of a pool or range. Within a case its value stands in a slot, which is named
 * by the index of its node. Numbers have slots too, which never change.
 *
 *     {a}@(d4) * d6 + d8 + {a}       add(cases of a in d4: add(multiply(a, d6), a), d8)
 *
 * Cases nest, and their number multiplies, so each covers as little as it can. A sum that cannot
 * overflow is regrouped by the bindings that its terms share. A task that does not depend on the
 * innermost cases around it is built once and kept.
 *
 * A pool that `let` names is split into cases too: one for each way that all its readings can come
 * out together (see joint.h). Each reading then has a slot. */
#pragma once

#include "exact/joint/joint.h"

/* Compiling, planning and building all recurse, a few hundred bytes for each operator in a run. */
enum { SCHEDULE_MAX_NODES = 16384 };

typedef enum task_kind {
    TASK_SLOT,   /* the value in the slot `node` */
    TASK_ROLL,   /* the simple pool or range `node`; the bracket of an `of` is its input */
    TASK_UNARY,  /* `op` of `left`, which is a sign or `abs` */
    TASK_BINARY, /* `left` `op` `right` */
    TASK_CASES,  /* `right`, for each outcome of `left` in the slot `node` */
    TASK_JOINT,  /* any other pool: `lots`, some of which have an input */
    TASK_LIST,   /* the named pool with clauses `node`, whose dice are known in each case */
    TASK_ROUND,  /* the DICE_ROUND `node`, whose whole numbers are known in each case */
    TASK_IF,     /* its inputs are the test and the two branches */
    TASK_TURNS,  /* of the node `node`; its input is one turn */
    TASK_GIVEN,  /* its inputs are the value and the condition */
} task_kind;

typedef struct task {
    task_kind kind;
    dice_op op;
    uint32_t node;
    uint32_t left; /* indexes of tasks */
    uint32_t right;
    int32_t low;
    int32_t high;
    uint32_t depth;  /* of cases: 1 more than that of the cases around them */
    uint32_t level;  /* the depth of the innermost cases around it whose slot it reads, or 0 */
    bool may_fault;  /* the operator of `node` may */
    bool kept;       /* its result outlasts a use, until the slot at its level changes */
    bool is_certain; /* it has one value in each case */
    bool is_partial; /* it is a TASK_GIVEN or the cases of one: its weights may total too little */
    const uint32_t *inputs; /* tasks */
    uint32_t input_count;
    joint_layout lots;
    double room; /* set by the planner: the bytes that it may take, its operands aside */
} task;

typedef struct schedule {
    const dice_tree *tree;
    task *tasks; /* operands first, and the root last */
    uint32_t task_count;
    uint32_t *slot_depth; /* by node: the depth of the cases that fill its slot, or 0 */
    bool *shares_cases;   /* by node: a joint fills its slot, so several cases may have one value */
    uint32_t *inputs;     /* what the tasks point into */
    joint_lot *lots;
    bool has_joins; /* some pools that meet are dealt together (notes.h) */
} schedule;

/* False if memory ran out. Takes time with the nodes times the bindings, at worst. */
bool schedule_compile(const dice_tree *tree, bool may_join, schedule *compiled);
void schedule_free(schedule *compiled);

/* Whether a task of this kind has `left` as an operand, rather than inputs. */
static inline bool task_has_left(const task *at) {
    return at->kind >= TASK_UNARY && at->kind <= TASK_CASES;
}

/* The slot that holds the value of `node`, an operand of a pool or range. */
static inline uint32_t schedule_slot_of(const dice_tree *tree, uint32_t node) {
    return tree->nodes[node].op == DICE_READ ? tree->nodes[node].left : node;
}
