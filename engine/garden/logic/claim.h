/* The logic that a reading builds. A claim is about a garden, and can become a rule. A *test* is a
 * claim about one square, such as "is black and touches water"; wording.h turns tests into claims.
 *
 * Nothing here fails. What no rule can say is a claim too, and so is whatever is made from it. */
#pragma once

#include "garden/logic/square_set.h"

typedef enum claim_kind {
    CLAIM_TRUE,
    CLAIM_FALSE,
    CLAIM_CONDITION,
    CLAIM_JOINED,
    CLAIM_NOT,
    CLAIM_UNSAYABLE,
    TEST_IN_SET,
    TEST_STANDS, /* in a relation to some square of a set */
} claim_kind;

typedef struct claim {
    claim_kind kind;
    unsigned size;  /* in conditions or tests */
    rule_node node; /* the condition; or its keyword is the operator, or the relation */
    const struct claim *left;
    const struct claim *right;
    square_set set;
    const char *reason; /* why no rule can say it, as a sentence */
} claim;

enum { MOST_CLAIMS = 2048 };

/* Holds one reading's claims. */
typedef struct claims {
    unsigned count;
    bool is_roundabout; /* one goes case by case, or marks out a place by what is round it */
    size_t work;        /* about how many claims it would have taken as long to make */
    claim made[MOST_CLAIMS];
} claims;

const claim *claim_constant(bool holds);
const claim *claim_condition(claims *all, rule_node condition);
const claim *claim_unsayable(claims *all, const char *reason);
const claim *claim_joined(claims *all, const claim *left, keyword joiner, const claim *right);
const claim *claim_not(claims *all, const claim *denied);

const claim *test_in(claims *all, square_set set);
const claim *test_stands(claims *all, keyword relation, square_set objects);

static inline const claim *claim_and(claims *all, const claim *left, const claim *right) {
    return claim_joined(all, left, AND, right);
}

static inline const claim *claim_or(claims *all, const claim *left, const claim *right) {
    return claim_joined(all, left, OR, right);
}

static inline const claim *claim_not_if(claims *all, const claim *plain, bool denied) {
    return denied ? claim_not(all, plain) : plain;
}

static inline const claim *test_is(claims *all, kind_set kinds) {
    return test_in(all, set_of(kinds, ALL_SQUARES));
}

static inline const claim *test_within(claims *all, unsigned squares) {
    return test_in(all, set_of(ALL_KINDS, squares));
}

/* The claim is about a garden, and is not unsayable. */
void claim_to_rule(const claim *whole, parlor_rule *rule);
