/* 1,024 gardens turned on their side, a bit to a garden, so that one machine word judges a
 * condition on 64 of them. rule_holds() is the plain judge that tests compare this with. */
#pragma once

#include "garden/rule/rule.h"

enum { SHEAF_WORDS = 16, SHEAF_GARDENS = 64 * SHEAF_WORDS };

/* A bit for each garden of a sheaf. */
typedef struct verdicts {
    uint64_t words[SHEAF_WORDS];
} verdicts;

typedef struct garden_sheaf {
    parlor_garden gardens[SHEAF_GARDENS];
    verdicts with[RULE_WORDS][PARLOR_GARDEN_SQUARES];
} garden_sheaf;

/* Fills in `with`, which is all zeros, from the gardens. */
void sheaf_transpose(garden_sheaf *sheaf);

/* Which gardens follow a rule of one condition. */
verdicts sheaf_judge(const garden_sheaf *sheaf, const rule_node *condition);

unsigned verdicts_count(const verdicts *sheaf);

static inline verdicts verdicts_negated_if(verdicts plain, bool negated) {
    for (unsigned i = 0; i < SHEAF_WORDS; i++) {
        plain.words[i] ^= -(uint64_t)negated;
    }
    return plain;
}

/* Any operator with no branch, so that a loop of them can use vector instructions. */
static inline uint64_t bits_joined(keyword joiner, uint64_t a, uint64_t b) {
    return (a & b & -(uint64_t)(joiner != XOR)) ^ ((a ^ b) & -(uint64_t)(joiner != AND));
}

static inline void verdicts_join(verdicts *restrict all, keyword joiner,
                                 const verdicts *restrict more) {
    for (unsigned i = 0; i < SHEAF_WORDS; i++) {
        all->words[i] = bits_joined(joiner, all->words[i], more->words[i]);
    }
}
