/* A rule as it was written: a tree in prefix order, in one block that can be copied.
 *
 *     not A or B and C      [or, 5 nodes] [A, negated] [and, 3 nodes] [B] [C]
 *
 * An operator has two operands or more, and none of them is the same operator without a `not`.
 * Every other node is a condition. */
#pragma once

#include "garden/rule/board.h"

typedef enum keyword {
    AT_LEAST,
    AT_MOST,
    EXACTLY,
    ODD,
    EVEN,
    MORE,
    AS_MANY,
    LEFT_OF, /* the relations, those with a mirror image in pairs */
    RIGHT_OF,
    ABOVE,
    BELOW,
    ADJACENT,
    SAME_ROW,
    SAME_COLUMN,
    IS,  /* a relation of a square to itself, which only `every` takes */
    AND, /* the operators, the one that binds most tightly first */
    XOR,
    OR,
} keyword;

/* A field that the keyword has no use for is 0. */
typedef struct rule_node {
    uint8_t keyword;
    uint8_t negations;
    uint8_t extent; /* this node and all below it */
    uint8_t number;
    thing subject;
    thing object; /* the right side of a comparison or a relation */
    bool every;   /* each subject must stand in the relation, and not just one */
} rule_node;

enum { RULE_MOST_NODES = 2 * PARLOR_RULE_MAX_ATOMS - 1, RULE_LARGEST_NUMBER = 99 };

struct parlor_rule {
    rule_node nodes[RULE_MOST_NODES];
};

static inline rule_node counting(keyword comparison, unsigned number, thing subject) {
    return (rule_node){
        .keyword = (uint8_t)comparison, .extent = 1, .number = (uint8_t)number, .subject = subject};
}

/* A relation, or a comparison. */
static inline rule_node relating(thing subject, keyword relation, thing object) {
    return (rule_node){
        .keyword = (uint8_t)relation, .extent = 1, .subject = subject, .object = object};
}

static inline rule_node negated(rule_node node) {
    node.negations ^= 1;
    return node;
}

static inline bool is_count(const rule_node *node) {
    return node->keyword <= EXACTLY;
}

static inline bool is_parity(const rule_node *node) {
    return node->keyword == ODD || node->keyword == EVEN;
}

static inline bool is_comparison(const rule_node *node) {
    return node->keyword == MORE || node->keyword == AS_MANY;
}

static inline bool is_relation(const rule_node *node) {
    return node->keyword >= LEFT_OF && node->keyword <= IS;
}

static inline bool is_operator(const rule_node *node) {
    return node->keyword >= AND;
}

static inline bool has_object(const rule_node *node) {
    return is_comparison(node) || is_relation(node);
}

/* Whether it is a condition that the classic rulebook has. */
static inline bool is_classic(const rule_node *node) {
    return thing_is_property(node->subject) &&
           (is_count(node) || (is_relation(node) && node->keyword <= ADJACENT && !node->every &&
                               thing_is_property(node->object)));
}

/* The node that follows all below this one. Operands run from `node + 1` up to after(node). */
static inline const rule_node *after(const rule_node *node) {
    return node + node->extent;
}

/* The relation in which B stands to A, when A stands in this one to B. */
static inline keyword converse_of(keyword relation) {
    return relation > BELOW ? relation : (keyword)(LEFT_OF + ((relation - LEFT_OF) ^ 1));
}

/* The squares that stand in a relation to at least one of these. */
static inline unsigned squares_related(keyword relation, unsigned squares) {
    switch (relation) {
    case LEFT_OF:
        return squares_left_of(squares);
    case RIGHT_OF:
        return squares_right_of(squares);
    case ABOVE:
        return squares_above(squares);
    case BELOW:
        return squares_below(squares);
    case ADJACENT:
        return squares_touching(squares);
    case SAME_ROW:
        return squares_in_row_with(squares);
    case SAME_COLUMN:
        return squares_in_column_with(squares);
    default:
        return squares;
    }
}

/* A number that two conditions share if only their negations differ. */
static inline uint64_t condition_key(const rule_node *node) {
    return (uint64_t)node->subject << 40 | (uint64_t)node->object << 24 |
           (uint64_t)node->number << 16 | (uint64_t)node->keyword << 8 | node->every;
}

unsigned rule_operand_count(const rule_node *node);
const char *rule_keyword_name(keyword word);

/* Whether two rules are written the same. */
bool rules_are_alike(const rule_node *a, const rule_node *b);

/* Every word of every thing that it names. */
property_set rule_words(const parlor_rule *rule);

/* Whether the garden follows the part of a rule that starts at `node`. */
bool rule_holds(const rule_node *node, const board *garden);

/* A relation, case by case. A subject on one of the squares `from` stands in it to an object on any
 * of the squares `to`, which may be none. Each square of the subject's place is in one case. */
typedef struct relation_case {
    unsigned from;
    unsigned to;
} relation_case;

/* Returns how many there are. */
unsigned relation_cases(const rule_node *node, relation_case cases[PARLOR_GARDEN_SQUARES]);

/* Adds the canonical form of the part that starts at `node`. */
struct buffer;
void rule_print(const rule_node *node, struct buffer *out);

/* Adds what the Master's sentence says of the part that starts at `node`. */
void rule_say(const rule_node *node, struct buffer *out);

/* Copies a rule to the heap, for parlor_rule_free(). */
parlor_status rule_copy(const parlor_rule *rule, parlor_rule **copy, parlor_error *error);
