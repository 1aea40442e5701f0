/* The tree of a dice expression: a flat array of nodes in the order of the text.
 *
 *     4d6kh3 + 2      0: 4    1: 6    2: 3    3: pool(0, 1, keep highest 2)    4: 2    5: add(3, 4)
 *
 * Operands stand before their node, the last node is the root, and the subtree of node i is exactly
 * nodes[first..i]. So one loop evaluates a tree, and a long run of sums needs no recursion. Each
 * node but the root is the operand of one other; only the use of a name looks outside its subtree.
 * Shorthands and defaults are gone: `kh` is a clause whose operand is a node holding 1.
 *
 * Every node has a number as its value. A pool's is its reader's, or else its sum; a pool that is
 * held also leaves its dice for other pools to take. The one exception is a fraction, which only
 * the DICE_ROUND above it works out (fraction.h). */
#pragma once

#include <parlor/error.h>

#include <stdint.h>

#include "language/decimal.h"

/* An index that names no node. */
#define DICE_NONE UINT32_MAX

typedef enum dice_op {
    DICE_NUMBER,  /* `value` */
    DICE_INPUT,   /* the parameter or variable `name`; a bound function has none */
    DICE_BIND,    /* yields `left`, and lets later nodes read it */
    DICE_READ,    /* the value of the DICE_BIND node `left`, which is not an operand */
    DICE_DECIMAL, /* `decimal`, which is a fraction */
    DICE_NEGATE,  /* `left` */
    DICE_ABS,     /* `left` */
    DICE_ROUND,   /* the fraction or whole number `left`, rounded as the division `rounding` does */
    DICE_POOL,    /* pools[pool] */
    DICE_RANGE, /* one draw from `left` to `right`, or 0 if that is empty; costs a die either way */
    DICE_IF,    /* `right` if `left` is not 0, and otherwise `third` */
    DICE_TURNS, /* how many of `left` reach a total of `right`, in `third` at most, if there is one
                 */
    DICE_GIVEN, /* only at the root: `left`, in the tries where `right` is not 0 */

    /* From here on, dice_apply(op, left, right). */
    DICE_ADD,
    DICE_SUBTRACT,
    DICE_MULTIPLY,
    DICE_DIVIDE, /* towards zero */
    DICE_DIVIDE_FLOOR,
    DICE_DIVIDE_CEIL,
    DICE_DIVIDE_NEAREST, /* halves go up */
    DICE_REMAINDER,
    DICE_POWER,
    DICE_HIGHEST, /* highest(a, b, c) is highest(highest(a, b), c) */
    DICE_LOWEST,
    DICE_AND,
    DICE_OR,
    DICE_LET, /* `right`; `left` is there for what it names */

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
    uint32_t third;
    uint32_t pool;
    uint32_t name; /* of an input, a binding, a read or a named pool: an index of the names */

    /* In a bound function, the root of the innermost body around this node, or DICE_NONE. A body is
     * a subtree that its parent evaluates as often as it needs: a branch of `if`, the first part of
     * `turns`, or the bracket of `of`. */
    uint32_t body;
    uint32_t repeater; /* likewise, the innermost `of` or `turns` that repeats this node */
    int32_t value;
    int32_t low; /* no value of this node is outside low..high */
    int32_t high;
    int32_t cut_off; /* if not 0, where exact work stops `turns` that have no limit */
    dice_op rounding;
    dice_decimal decimal;
    parlor_span span;

    bool is_fraction;
    bool is_labelled;
    bool is_implied;   /* a name that the text does not have here, as in the test of `d{n}!` */
    bool is_yes_or_no; /* by how it is written */

    /* By the bounds (bounds.h). */
    bool may_fault;  /* its own operation may overflow, or divide by 0 (fault.h) */
    bool is_endless; /* it is `turns` with no limit, of a value that is seen not to suit them */
    bool is_risky;   /* it, an operand or a name that it reads may fault, or may never end */
} dice_node;

/* In the order that they must come, but that those which leave some of the dice may mix. */
typedef enum dice_clause_kind {
    /* These act on each die of a dice term. */
    DICE_REROLL,
    DICE_EXPLODE,
    DICE_MINIMUM,
    DICE_MAXIMUM,

    /* These leave some of the dice. */
    DICE_DROP_LOWEST,
    DICE_DROP_HIGHEST,
    DICE_KEEP_LOWEST,
    DICE_KEEP_HIGHEST,
    DICE_KEEP_VALUES,   /* the dice whose value passes the test */
    DICE_KEEP_SETS,     /* the sets whose size does; a set is all the dice of one value */
    DICE_DROP_MATCHING, /* one die for each die of the rival that has its value */

    /* Readers, which give a number. */
    DICE_COUNT,
    DICE_COUNT_SETS,
    DICE_COUNT_PAIRS, /* of a die and the rival's die of the same rank, from the highest */
    DICE_LARGEST_SET,
    DICE_LONGEST_RUN,
} dice_clause_kind;

typedef struct dice_clause {
    dice_clause_kind kind;
    dice_op test;     /* something passes if `it test operand` */
    uint32_t operand; /* a node: what to test against, an amount, a rival, or an unread 0 */
    uint32_t limit;   /* of a reroll or explosion, a node; DICE_NONE if unlimited, and in others */
    int32_t cut_off;  /* if not 0, where exact work stops an unlimited explosion */
    bool is_separate; /* each roll that the explosion adds is a die of its own */
    bool was_drop;    /* it was written as a `drop` with the opposite test */
    parlor_span span;
} dice_clause;

typedef enum dice_source {
    SOURCE_DICE,  /* `count` dice, of `size` or with listed faces */
    SOURCE_OF,    /* `count` fresh values of `body` */
    SOURCE_DECK,  /* `count` cards; an entry is so many copies of a value */
    SOURCE_PARTS, /* an entry's dice if it is a held pool, and otherwise its value as one die */
    SOURCE_NAME,  /* the dice of the pool node `named`, which is not an operand */
} dice_source;

typedef struct dice_entry {
    uint32_t node;
    int32_t value;
} dice_entry;

/* Bounds on some dice: on the value of each, and on how many there are. */
typedef struct dice_extent {
    int32_t low;
    int32_t high;
    int32_t least;
    int32_t most;
} dice_extent;

/* Its operands stand in this order: count, size or body, entries, then each clause's operand and
 * limit. Those that its source lacks are DICE_NONE. */
typedef struct dice_pool {
    dice_source source;
    uint32_t count;
    uint32_t size;
    uint32_t body;
    uint32_t named;
    uint32_t first_face; /* listed faces, as typed: faces[first_face] and on */
    uint32_t face_count;
    uint32_t first_entry;
    uint32_t entry_count;
    uint32_t first_clause;
    uint32_t clause_count;
    bool is_held;        /* it stands as a pool: in `pool(…)` or `let`, or as a rival */
    dice_extent initial; /* after the clauses that act on each die */
    dice_extent final;   /* after those that leave some */
} dice_pool;

typedef struct dice_tree {
    dice_node *nodes;
    dice_pool *pools;
    dice_clause *clauses;
    dice_entry *entries;
    int32_t *faces;
    uint32_t node_count; /* at least 1 */
    uint32_t pool_count;
    uint32_t clause_count;
    uint32_t entry_count;
    uint32_t face_count;
    double turns_tail; /* once cut off: the chance that one run of `turns` may be cut short */
} dice_tree;

/* Makes an empty tree with room for the counts in `room`; false if memory ran out. Free the tree
 * either way. */
bool dice_tree_reserve(dice_tree *tree, const dice_tree *room);
bool dice_tree_copy(dice_tree *copy, const dice_tree *tree, uint32_t spare_nodes);
void dice_tree_free(dice_tree *tree);

/* A node with no operands yet. */
static inline dice_node dice_node_of(dice_op op, uint32_t first, parlor_span span) {
    const uint32_t none = DICE_NONE;
    return (dice_node){op, first, none, none, none, none, none, none, none, .span = span};
}

static inline dice_pool dice_pool_from(dice_source source) {
    return (dice_pool){source, DICE_NONE, DICE_NONE, DICE_NONE, DICE_NONE};
}

static inline uint32_t dice_root(const dice_tree *tree) {
    return tree->node_count - 1;
}

static inline bool dice_node_rolls(const dice_node *node) {
    return node->op == DICE_POOL || node->op == DICE_RANGE;
}

/* Whether the node is known to have just one value. */
static inline bool dice_is_fixed(const dice_node *node) {
    return node->low == node->high;
}

static inline bool dice_is_unary(dice_op op) {
    return op == DICE_NEGATE || op == DICE_ABS;
}

static inline bool dice_is_binary(dice_op op) {
    return op >= DICE_ADD;
}

static inline bool dice_is_comparison(dice_op op) {
    return op >= DICE_EQUAL;
}

/* The node's pool, or NULL if it is not one. */
static inline const dice_pool *dice_node_pool(const dice_tree *tree, uint32_t node) {
    return tree->nodes[node].op == DICE_POOL ? &tree->pools[tree->nodes[node].pool] : NULL;
}

/* The size of a pool's dice. For listed faces it is a number that nothing reads. */
static inline const dice_node *dice_pool_size(const dice_tree *tree, const dice_pool *pool) {
    static const dice_node unread = {DICE_NUMBER};
    return pool->size == DICE_NONE ? &unread : &tree->nodes[pool->size];
}

/* The condition of `given`, or DICE_NONE. */
static inline uint32_t dice_condition(const dice_tree *tree) {
    const dice_node *root = &tree->nodes[dice_root(tree)];
    return root->op == DICE_GIVEN ? root->right : DICE_NONE;
}

/* The root of the body that a node evaluates again and again, or DICE_NONE. */
static inline uint32_t dice_repeated_body(const dice_tree *tree, uint32_t node) {
    const dice_pool *pool = dice_node_pool(tree, node);
    return pool                                 ? pool->body
           : tree->nodes[node].op == DICE_TURNS ? tree->nodes[node].left
                                                : DICE_NONE;
}

/* Walks the operands of a node from the last to the first. Begin with `operand` equal to `node`;
 * DICE_NONE is the end. Those of a DICE_ROUND are the whole numbers in its fraction. */
static inline uint32_t dice_operand_before(const dice_tree *tree, uint32_t node, uint32_t operand) {
    uint32_t end = operand == node ? node : tree->nodes[operand].first;
    while (end > tree->nodes[node].first && tree->nodes[end - 1].is_fraction) {
        end--;
    }
    return end > tree->nodes[node].first ? end - 1 : DICE_NONE;
}

/* The node whose value or dice `node` takes by name, or DICE_NONE. */
static inline uint32_t dice_named_by(const dice_tree *tree, uint32_t node) {
    const dice_pool *pool = dice_node_pool(tree, node);
    return pool                                ? pool->named
           : tree->nodes[node].op == DICE_READ ? tree->nodes[node].left
                                               : DICE_NONE;
}

/* The node's pool if it is a held one, or else NULL. */
static inline const dice_pool *dice_held_pool(const dice_tree *tree, uint32_t node) {
    const dice_pool *pool = dice_node_pool(tree, node);
    return pool && pool->is_held ? pool : NULL;
}

/* Whether it is a reroll or an explosion: a clause with a test and a limit. */
static inline bool dice_clause_repeats(const dice_clause *clause) {
    return clause->kind <= DICE_EXPLODE;
}

static inline bool dice_clause_is_unlimited(const dice_clause *clause) {
    return dice_clause_repeats(clause) && clause->limit == DICE_NONE;
}

static inline bool dice_clause_acts_on_each(const dice_clause *clause) {
    return clause->kind <= DICE_MAXIMUM;
}

/* Whether it drops or keeps the lowest or the highest. */
static inline bool dice_clause_selects(const dice_clause *clause) {
    return clause->kind >= DICE_DROP_LOWEST && clause->kind <= DICE_KEEP_HIGHEST;
}

/* Whether it leaves a number of dice that depends on what they show. */
static inline bool dice_clause_filters(const dice_clause *clause) {
    return clause->kind >= DICE_KEEP_VALUES && clause->kind <= DICE_DROP_MATCHING;
}

/* Whether its operand is a rival: a held pool that is just a name. */
static inline bool dice_clause_has_rival(const dice_clause *clause) {
    return clause->kind == DICE_DROP_MATCHING || clause->kind == DICE_COUNT_PAIRS;
}

static inline bool dice_clause_reads(const dice_clause *clause) {
    return clause->kind >= DICE_COUNT;
}

static inline bool dice_turns_are_unlimited(const dice_node *node) {
    return node->op == DICE_TURNS && node->third == DICE_NONE;
}

/* The most turns that a DICE_TURNS takes. */
static inline int32_t dice_most_turns(const dice_tree *tree, const dice_node *turns) {
    if (turns->third != DICE_NONE) {
        return tree->nodes[turns->third].high;
    }
    return turns->cut_off ? turns->cut_off : INT32_MAX;
}

/* The most times that a reroll or an explosion acts on one die. */
static inline int32_t dice_clause_most_times(const dice_tree *tree, const dice_clause *clause) {
    if (clause->limit != DICE_NONE) {
        return tree->nodes[clause->limit].high;
    }
    return clause->cut_off ? clause->cut_off : INT32_MAX;
}

static inline const dice_clause *dice_pool_clauses(const dice_tree *tree, const dice_pool *pool) {
    return &tree->clauses[pool->first_clause];
}

static inline const dice_entry *dice_pool_entries(const dice_tree *tree, const dice_pool *pool) {
    return &tree->entries[pool->first_entry];
}

/* Each of these gives NULL if the pool has no such clause. */
const dice_clause *dice_pool_last_clause(const dice_tree *tree, const dice_pool *pool);
const dice_clause *dice_pool_reader(const dice_tree *tree, const dice_pool *pool);
const dice_clause *dice_pool_count_clause(const dice_tree *tree, const dice_pool *pool);
const dice_clause *dice_pool_separate_explosion(const dice_tree *tree, const dice_pool *pool);

/* The node's explosion if that has no limit, or else NULL. */
dice_clause *dice_unlimited_explosion(const dice_tree *tree, uint32_t node);

/* Whether the node is `turns` with no limit, of which the bounds give no last one. */
bool dice_turns_may_go_on(const dice_tree *tree, uint32_t node);

bool dice_pool_has_rival(const dice_tree *tree, const dice_pool *pool);

/* Whether a pool's value needs no list of its dice: it is not held, it keeps and drops only the
 * lowest or highest, and it is summed or has `count`. Dice that explode separately qualify only
 * where adding each to its parent would give the same sum. */
bool dice_pool_is_simple(const dice_tree *tree, const dice_pool *pool);

/* As an operator is written between two values, and as a test is in a clause. */
const char *dice_operator_symbol(dice_op op);
const char *dice_test_symbol(dice_op test);

/* The long form of a clause, up to its test or number. */
const char *dice_clause_words(dice_clause_kind kind);
