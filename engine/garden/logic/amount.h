/* How many: the set of the numbers that would do. */
#pragma once

#include "garden/rule/rule.h"

/* The last stands for all that are larger than a rule can name. */
enum { AMOUNT_NUMBERS = RULE_LARGEST_NUMBER + 2 };

typedef struct amount {
    bool has[AMOUNT_NUMBERS];
} amount;

static inline amount amount_between(unsigned least, unsigned most) {
    amount made = {0};
    for (unsigned i = least; i <= most && i < AMOUNT_NUMBERS; i++) {
        made.has[i] = true;
    }
    return made;
}

static inline amount amount_from(unsigned least) {
    return amount_between(least, AMOUNT_NUMBERS);
}

static inline amount amount_opposite(amount many) {
    for (unsigned i = 0; i < AMOUNT_NUMBERS; i++) {
        many.has[i] = !many.has[i];
    }
    return many;
}

static inline amount amount_odd(void) {
    amount made = {0};
    for (unsigned i = 1; i < AMOUNT_NUMBERS; i += 2) {
        made.has[i] = true;
    }
    return made;
}

static inline amount amount_of_multiples(unsigned factor) {
    amount made = {{true}};
    for (unsigned i = factor; factor > 0 && i < AMOUNT_NUMBERS; i += factor) {
        made.has[i] = true;
    }
    return made;
}

static inline amount amount_of_bits(unsigned bits) {
    amount made = {0};
    for (unsigned i = 0; i <= PARLOR_GARDEN_SQUARES; i++) {
        made.has[i] = bits >> i & 1;
    }
    return made;
}

static inline unsigned least_of(const amount *many) {
    unsigned least = 0;
    while (least + 1 < AMOUNT_NUMBERS && !many->has[least]) {
        least++;
    }
    return least;
}

/* Bit n for each number n that a garden can have. */
static inline unsigned amount_bits(const amount *many) {
    unsigned bits = 0;
    for (unsigned i = 0; i <= PARLOR_GARDEN_SQUARES; i++) {
        bits |= (unsigned)many->has[i] << i;
    }
    return bits;
}

enum {
    ANY_NUMBER = (2 << PARLOR_GARDEN_SQUARES) - 1,
    JUST_NONE = 1,
    ONE_OR_MORE = ANY_NUMBER - 1,
    TWO_OR_MORE_BITS = ANY_NUMBER - 3,
    ODD_NUMBERS = 0xAAAA,
    PRIME_NUMBERS = 1 << 2 | 1 << 3 | 1 << 5 | 1 << 7 | 1 << 11 | 1 << 13,
};
