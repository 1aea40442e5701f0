/* 1,024 gardens turned on their side, a bit to a garden, so that one machine word judges a
 * condition on 64 of them. rule_holds() is the plain judge that tests compare this with. */
#pragma once

#include "garden/rule/rule.h"

enum { PAGE_WORDS = 16, PAGE_GARDENS = 64 * PAGE_WORDS };

/* A bit for each garden of a page. */
typedef struct verdicts {
    uint64_t words[PAGE_WORDS];
} verdicts;

typedef struct garden_page {
    parlor_garden gardens[PAGE_GARDENS];
    verdicts with[RULE_WORDS][PARLOR_GARDEN_SQUARES];
} garden_page;

/* Fills in `with`, which is all zeros, from the gardens. */
void page_transpose(garden_page *page);

/* Which gardens follow a rule of one condition. */
verdicts page_judge(const garden_page *page, const rule_node *condition);

unsigned verdicts_count(const verdicts *page);

static inline verdicts verdicts_negated_if(verdicts plain, bool negated) {
    for (unsigned i = 0; i < PAGE_WORDS; i++) {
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
    for (unsigned i = 0; i < PAGE_WORDS; i++) {
        all->words[i] = bits_joined(joiner, all->words[i], more->words[i]);
    }
}
