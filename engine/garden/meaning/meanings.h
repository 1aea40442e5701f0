/* All that a parsed text may mean: every reading is tried, and the solver merges those that agree
 * on every garden. The work is bounded by counting, so the answer is the same on every machine. */
#pragma once

#include "garden/reader/phrase.h"
#include "garden/rule/rule.h"

typedef struct meanings {
    unsigned count;
    parlor_rule rules[PARLOR_RULE_MAX_READINGS]; /* the likeliest first */
    bool may_have_more;                          /* the bound was reached */

    /* If every reading needed a guess, the words that one of them guessed at. Either may be NULL.
     */
    const phrase *guess;
    const char *caution; /* or why the rule as a whole should be confirmed, as a clause */

    /* A reading as likely as those that no rule can say, and why not; or NULL. */
    const phrase *unsayable;
    const char *reason;

    /* If there is no reading at all: the words to blame, if any are, and what follows them. */
    const phrase *fault;
    const char *complaint;
} meanings;

/* False if a short search shows that every reading is nonsense. */
bool may_have_meaning(phrase *text);

/* False if there is no memory. */
bool find_meanings(phrase *text, meanings *found);
