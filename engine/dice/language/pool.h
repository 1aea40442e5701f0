/* The rules of a pool that rolling, sampling and exact work must all read alike, and the two
 * refusals that they share.
 *
 * A pool goes: evaluate the operands; refuse it if it never ends, which a pool of no dice cannot;
 * charge its count; roll; reroll, clause by clause; explode, adding each new roll to its die with
 * clamping or else to the pool; apply `minimum` and `maximum`; select; then read the survivors, or
 * add them from the lowest up, clamping. */
#pragma once

#include <parlor/dice.h>

#include <inttypes.h>

#include "base/fail.h"
#include "language/tree.h"

/* A die as it is rolled: `count` faces, equally likely by position. */
typedef struct dice_die {
    const int32_t *listed; /* or NULL for the faces `lowest`, `lowest` + 1 and so on */
    uint32_t count;        /* at least 1 */
    int32_t lowest;
    int32_t highest;
} dice_die;

/* `size` is the value of the pool's size, and is ignored if its faces are listed. */
dice_die dice_pool_die(const dice_tree *tree, const dice_pool *pool, int32_t size);

static inline int32_t dice_die_face(const dice_die *die, uint32_t position) {
    return die->listed ? die->listed[position] : die->lowest + (int32_t)position;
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

static inline parlor_status dice_fail_never_ends(const dice_clause *clause, parlor_error *error) {
    const char *verb = clause->kind == DICE_REROLL ? "reroll" : "explode";
    return fail_at(error, PARLOR_NEVER_ENDS, clause->span,
                   "Every face of this die would %s, so it would never stop. Choose a test that "
                   "some face fails, or set a limit, as in `%s = 1 10 times`.",
                   verb, verb);
}

/* Fails at `node`, and copies `found` to `shortfall` unless that is NULL. */
static inline parlor_status dice_fail_budget(const dice_node *node, parlor_shortfall found,
                                             parlor_shortfall *shortfall, parlor_error *error) {
    if (shortfall) {
        *shortfall = found;
    }
    return fail_at(error, PARLOR_DICE_BUDGET_EXHAUSTED, node->span,
                   "The budget of dice ran out: this roll needs %" PRIu64 ", with %" PRIu64
                   " left after %" PRIu64 " rolled. Roll fewer dice, or allow more.",
                   found.requested, found.remaining, found.consumed);
}
