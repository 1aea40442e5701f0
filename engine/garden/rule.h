/* A rule as it was written: a tree in prefix order, in one block that can be copied.
 *
 *     not A or B and C      [or, 5 nodes] [A, negated] [and, 3 nodes] [B] [C]
 *
 * An operator has two operands or more, and none of them is the same operator without a `not`. */
#pragma once

#include "garden/board.h"

typedef enum keyword {
    AT_LEAST,
    AT_MOST,
    EXACTLY,
    LEFT_OF,
    RIGHT_OF,
    ABOVE,
    BELOW,
    ADJACENT,
    AND, /* the operators, the one that binds most tightly first */
    XOR,
    OR,
} keyword;

typedef struct rule_node {
    uint8_t keyword;
    uint8_t negations;
    uint8_t extent; /* this node and all below it */
    uint8_t number;
    uint8_t property;
    uint8_t other; /* a relation's right side */
} rule_node;

enum { RULE_MOST_NODES = 2 * PARLOR_RULE_MAX_ATOMS - 1 };

struct parlor_rule {
    rule_node nodes[RULE_MOST_NODES];
};

static inline bool is_count(const rule_node *node) {
    return node->keyword <= EXACTLY;
}

static inline bool is_operator(const rule_node *node) {
    return node->keyword >= AND;
}

static inline bool is_relation(const rule_node *node) {
    return !is_count(node) && !is_operator(node);
}

/* The next operand of the same operator, or the end of them. Loop from `node + 1` to after(node).
 */
static inline const rule_node *after(const rule_node *node) {
    return node + node->extent;
}

unsigned rule_operand_count(const rule_node *node);
const char *rule_keyword_name(keyword word);
property_set rule_properties(const parlor_rule *rule);

/* Whether the garden follows the part of a rule that starts at `node`. */
bool rule_holds(const rule_node *node, const board *garden);

/* Copies a rule to the heap, for parlor_rule_free(). */
parlor_status rule_copy(const parlor_rule *rule, parlor_rule **copy, parlor_error *error);
