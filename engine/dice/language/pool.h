/* The rules of a pool that the evaluator and exact work must read alike.
 *
 * A pool goes: evaluate the operands; refuse it if it never ends, which a pool of no dice cannot;
 * charge its count; roll; reroll, clause by clause; explode, adding each new roll to its die or
 * else to the pool; apply `minimum` and `maximum`; select; then read the survivors, or add them up.
 */
#pragma once

#include "language/tree.h"

/* A die as it is rolled: `count` faces, equally likely by position. */
typedef struct dice_die {
    const int32_t *listed; /* or NULL for the faces `lowest`, `lowest` + 1 and so on */
    uint32_t count;        /* 0 stands for 2^32, which only a range can have */
    int32_t lowest;
    int32_t highest;
} dice_die;

/* `size` is the value of the pool's size, and is ignored if its faces are listed. */
dice_die dice_pool_die(const dice_tree *tree, const dice_pool *pool, int32_t size);

/* The faces from `first` to `last`, or just a 0 if there are none. */
static inline dice_die dice_die_between(int32_t first, int32_t last) {
    return last < first ? (dice_die){NULL, 1, 0, 0}
                        : (dice_die){NULL, (uint32_t)last - (uint32_t)first + 1, first, last};
}

static inline int32_t dice_die_face(const dice_die *die, uint32_t position) {
    return die->listed ? die->listed[position] : (int32_t)((uint32_t)die->lowest + position);
}

/* How many of the die's faces pass `face test operand`. If all do, an unlimited clause never ends.
 */
uint32_t dice_die_matching(const dice_die *die, dice_op test, int32_t operand);

/* A pool's `minimum` and `maximum`, or the ends of the range. Here and below, `values` holds the
 * value of each operand, by node. */
typedef struct dice_limits {
    int32_t minimum;
    int32_t maximum;
} dice_limits;

dice_limits dice_pool_limits(const dice_tree *tree, const dice_pool *pool, const int32_t *values);

static inline int32_t dice_limit(dice_limits limits, int32_t die) {
    die = die < limits.minimum ? limits.minimum : die;
    return die > limits.maximum ? limits.maximum : die;
}

typedef struct dice_deck {
    const dice_entry *entries;
    uint32_t *copies; /* left of each entry */
    uint64_t cards;   /* left in all */
    uint32_t hand;    /* how many are to be drawn */
} dice_deck;

/* A fresh deck, which uses `copies`. That has room for each of the pool's entries. */
dice_deck dice_deck_open(const dice_tree *tree, const dice_pool *pool, const int32_t *values,
                         uint32_t *copies);

/* Takes out the card at a position below `cards`, and gives its value. */
int32_t dice_deck_take(dice_deck *deck, uint64_t position);

/* The survivors among a pool's dice, sorted from the lowest up: `start` to `end`, that excluded. */
typedef struct dice_window {
    uint32_t start;
    uint32_t end;
} dice_window;

/* What is left after one drop or keep of `amount` dice. Begin with {0, count}. */
dice_window dice_window_select(dice_window window, dice_clause_kind kind, int32_t amount);

/* The first unlimited clause that every face of the die matches, or NULL. */
const dice_clause *dice_endless_clause(const dice_tree *tree, const dice_pool *pool,
                                       const dice_die *die, const int32_t *values);
