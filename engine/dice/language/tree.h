/* The syntax tree of a dice expression: a flat array of nodes in the order of evaluation.
 *
 *     4d6kh3 + 2      0: 4    1: 6    2: 3    3: pool(0, 1, keep highest 2)    4: 2    5: add(3, 4)
 *
 * Operands stand before their node, the last node is the root, and the subtree of node i is exactly
 * nodes[first..i]. So one loop evaluates a tree, and a long run of sums needs no recursion. Each
 * node but the root is the operand of one other; only a DICE_READ looks outside its own subtree.
 * Shorthands and defaults are gone: `kh` is a clause whose operand is a node holding 1. */
#pragma once

#include <parlor/error.h>

#include <stdint.h>

/* An index that names no node. */
#define DICE_NONE UINT32_MAX

typedef enum dice_op {
    DICE_NUMBER, /* `value` */
    DICE_INPUT,  /* the parameter or variable `name`; a bound function has none */
    DICE_BIND,   /* yields `left`, and lets later nodes read it */
    DICE_READ,   /* the value of the DICE_BIND node `left`, which is not an operand */
    DICE_NEGATE, /* `left` */
    DICE_POOL,   /* pools[pool] */
    DICE_RANGE, /* one draw from `left` to `right`, or 0 if that is empty; costs a die either way */

    /* From here on, dice_apply(op, left, right). */
    DICE_ADD,
    DICE_SUBTRACT,
    DICE_MULTIPLY,
    DICE_DIVIDE,
    DICE_DIVIDE_FLOOR,
    DICE_DIVIDE_CEIL,
    DICE_REMAINDER,
    DICE_POWER,
    DICE_HIGHEST, /* highest(a, b, c) is highest(highest(a, b), c) */
    DICE_LOWEST,

    /* From here on, 1 or 0. These are also the tests of clauses. */
    DICE_EQUAL,
    DICE_UNEQUAL,
    DICE_LESS,
    DICE_AT_MOST,
    DICE_GREATER,
    DICE_AT_LEAST,
} dice_op;

typedef struct dice_node {
    dice_op op;
    uint32_t first; /* the first node of this one's subtree */
    uint32_t left;
    uint32_t right;
    uint32_t pool;
    uint32_t name; /* of an input, a binding or a read: an index of the expression's names */
    int32_t value;
    int32_t low; /* in a bound function, no value of this node is outside low..high */
    int32_t high;
    parlor_span span;
    const char *label; /* or NULL */
} dice_node;

/* In the order that they must come: rerolls, one explosion, drops and keeps, one count. */
typedef enum dice_clause_kind {
    DICE_REROLL,
    DICE_EXPLODE,
    DICE_DROP_LOWEST,
    DICE_DROP_HIGHEST,
    DICE_KEEP_LOWEST,
    DICE_KEEP_HIGHEST,
    DICE_COUNT,
} dice_clause_kind;

typedef struct dice_clause {
    dice_clause_kind kind;
    dice_op test;     /* of a reroll, explosion or count: a die matches if `die test operand` */
    uint32_t operand; /* the node that a die is tested against, or how many to drop or keep */
    uint32_t limit;   /* of a reroll or explosion, a node; DICE_NONE if unlimited, and in others */
    parlor_span span;
} dice_clause;

/* Its operands stand in this order: count, size, then each clause's operand and limit. */
typedef struct dice_pool {
    uint32_t count;      /* a node */
    uint32_t size;       /* a node, or DICE_NONE if the faces are listed */
    uint32_t first_face; /* listed faces, as typed: faces[first_face] and on */
    uint32_t face_count;
    uint32_t first_clause;
    uint32_t clause_count;
} dice_pool;

typedef struct dice_tree {
    dice_node *nodes;
    dice_pool *pools;
    dice_clause *clauses;
    int32_t *faces;
    uint32_t node_count; /* at least 1 */
    uint32_t pool_count;
    uint32_t clause_count;
    uint32_t face_count;
} dice_tree;

static inline uint32_t dice_root(const dice_tree *tree) {
    return tree->node_count - 1;
}

static inline bool dice_node_rolls(const dice_node *node) {
    return node->op == DICE_POOL || node->op == DICE_RANGE;
}

/* In a bound function, whether the node is known to have just one value. */
static inline bool dice_is_fixed(const dice_node *node) {
    return node->low == node->high;
}

/* Or NULL if the pool has none. */
static inline const dice_clause *dice_pool_last_clause(const dice_tree *tree,
                                                       const dice_pool *pool) {
    return pool->clause_count ? &tree->clauses[pool->first_clause + pool->clause_count - 1] : NULL;
}

static inline bool dice_is_binary(dice_op op) {
    return op >= DICE_ADD;
}

static inline bool dice_is_comparison(dice_op op) {
    return op >= DICE_EQUAL;
}

/* Whether it is a reroll or an explosion: a clause with a test and a limit. */
static inline bool dice_clause_repeats(const dice_clause *clause) {
    return clause->kind <= DICE_EXPLODE;
}

/* Whether it is a drop or a keep. */
static inline bool dice_clause_selects(const dice_clause *clause) {
    return clause->kind >= DICE_DROP_LOWEST && clause->kind <= DICE_KEEP_HIGHEST;
}

static inline bool dice_clause_is_unlimited(const dice_clause *clause) {
    return dice_clause_repeats(clause) && clause->limit == DICE_NONE;
}
