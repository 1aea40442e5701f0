/* The words that say how many: "no", "every", "at least 2 but not 5". */
#pragma once

#include "garden/logic/amount.h"
#include "garden/phrases/reading.h"

typedef enum quantifier_kind {
    BARE,
    INDEFINITE, /* "a" */
    WHICHEVER,  /* "any" */
    DEFINITE,
    EACH,
    SOLELY,
    MAJORITY,
    COUNTED, /* by its amount, as "no" and "some" are */
    NO_TWO,
    REFERRED, /* "it" or "they" */
} quantifier_kind;

typedef struct quantifier {
    quantifier_kind kind;
    amount many;     /* at least 1, where the words give no other */
    bool is_numeral; /* a bare number */
    bool is_total;
    unsigned bound; /* the "at least" of "at least 2" or "at least half", or 0 */
} quantifier;

/* `determiner` may be NULL. */
quantifier quantifier_of(reading *read, phrase *determiner);

/* The same in two steps, between which a bare number is exact. */
quantifier quantifier_as_said(reading *read, phrase *said);
void settle_numeral(reading *read, quantifier *by);

/* What a word such as "over" or "at most" allows, as LESS, SAME and GREATER. */
unsigned bound_of(const phrase *word);
amount bounded(unsigned bound, unsigned number);

/* What amounts mean where a bare number can only be exact. */
amount exact_amount_of(reading *read, phrase *amounts);

static inline bool counts(const quantifier *by, unsigned bits) {
    return by->kind == COUNTED && amount_bits(&by->many) == bits;
}

/* Whether it asks for no more than that there be one. */
static inline bool is_existential(const quantifier *by) {
    return by->kind <= WHICHEVER || counts(by, ONE_OR_MORE);
}
