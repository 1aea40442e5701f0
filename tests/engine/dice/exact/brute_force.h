/* The odds of a function, found by rolling it in every possible way. It shares nothing with the
 * exact builder or the sampler but the tree and arithmetic. */
#pragma once

#include <gmp.h>
#include <parlor/dice.h>

typedef struct brute_outcome {
    int32_t value;
    mpq_t probability;
} brute_outcome;

static inline unsigned refusal_bit(parlor_status status) {
    return 1U << (status - PARLOR_BAD_EXPRESSION);
}

typedef struct brute_odds {
    parlor_status status;    /* PARLOR_TOO_COSTLY if it gave up */
    unsigned refusals;       /* a bit for each that some way to roll meets */
    brute_outcome *outcomes; /* ascending */
    size_t count;
    double condition_probability;
} brute_odds;

/* Gives up after `most_ways` ways to roll. The function has no unlimited explosion or turns. */
brute_odds brute_force(const parlor_function *function, size_t most_ways);
void brute_odds_free(brute_odds *found);
