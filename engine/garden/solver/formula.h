/* Up to two rules in one graph, in which parts that differ only in wording are the same gate.
 *
 * There are conditions, ANDs and XORs; `or` and `not` are signs on the edges. A condition here is
 * AT_LEAST, ODD, MORE, or a relation that is the first of its mirror images. A gate's operands are
 * a set, so their order, their grouping and their repetition vanish, and equal terms of an XOR
 * cancel. Most pairs of rules that are equivalent thus come out as the same term, with no search at
 * all. */
#pragma once

#include "garden/rule/rule.h"

/* Twice a gate's index, plus one if it is negated. */
typedef unsigned term;

enum {
    TERM_FALSE = 0,
    TERM_TRUE = 1,
    /* The constant, one XOR, and for each rule its operators and three gates a condition. */
    FORMULA_MOST_GATES = 2 + 2 * (4 * PARLOR_RULE_MAX_ATOMS - 1),
    TERM_SET_WORDS = 2 * FORMULA_MOST_GATES / 64,
};

typedef struct term_set {
    uint64_t words[TERM_SET_WORDS];
} term_set;

typedef enum gate_kind { GATE_FALSE, GATE_CONDITION, GATE_AND, GATE_XOR } gate_kind;

typedef struct gate {
    gate_kind kind;
    rule_node condition;
    uint64_t key;      /* the condition's, or a hash of the operands */
    term_set operands; /* of earlier gates; an XOR's are not negated */
} gate;

typedef struct formula {
    unsigned gate_count;
    gate gates[FORMULA_MOST_GATES];
} formula;

static inline term term_negated_if(term plain, bool negated) {
    return plain ^ negated;
}

static inline unsigned term_gate(term which) {
    return which / 2;
}

static inline bool term_is_negated(term which) {
    return which & 1;
}

void formula_init(formula *graph);

/* Adds a rule, and gives the term that holds where it does. */
term formula_add_rule(formula *graph, const parlor_rule *rule);

/* Adds two rules, and gives the term that holds where exactly one of them does. */
term formula_add_difference(formula *graph, const parlor_rule *a, const parlor_rule *b);

/* Lists a gate's operands in ascending order, and returns how many there are. */
unsigned formula_operands(const gate *parent, term operands[FORMULA_MOST_GATES]);
