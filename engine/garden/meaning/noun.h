/* A list of noun phrases, with the words that each leaves out filled in from its neighbours:
 *
 *     no large stones or plants in a corner
 *
 * has "no" twice, and perhaps "large" and "in a corner" too. */
#pragma once

#include "garden/meaning/amount.h"
#include "garden/meaning/list.h"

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
    unsigned bound; /* the "at least" of "at least 2", or 0 */
} quantifier;

/* `determiner` may be NULL. */
quantifier quantifier_of(reading *read, phrase *determiner);

/* What amounts mean where a bare number can only be exact. */
amount exact_amount_of(reading *read, phrase *amounts);

static inline bool counts(const quantifier *by, unsigned bits) {
    return by->kind == COUNTED && amount_bits(&by->many) == bits;
}

/* Whether it asks for no more than that there be one. */
static inline bool is_existential(const quantifier *by) {
    return by->kind <= WHICHEVER || counts(by, ONE_OR_MORE);
}

/* What a description's words say. */
typedef struct description {
    kind_set adjectives;
    kind_set head;
    unsigned aspects; /* a bit for each that its adjectives speak of */
    unsigned squares; /* "corner stone" */
    bool has_head;
    bool is_vague; /* "piece" or "thing", which may or may not take in water */
    bool is_thing; /* the vaguer of those */
    bool is_ones;
    bool is_other;
    bool is_elided; /* it has no words at all */
    bool denies_noun;
    unsigned marks; /* PLURAL or MASS */
} description;

enum { MOST_MODIFIERS = 6 };

typedef struct noun {
    phrase *said;
    bool has_determiner;
    bool has_choice; /* of numbers */
    quantifier by;
    description words;
    const claim *stands_for; /* an earlier clause's thing, in place of the words */
    unsigned modifier_count;
    phrase *modifiers[MOST_MODIFIERS];
    bool is_denied;
    bool adds_to_last; /* it is counted as one thing with the noun before it */
    bool was_and;      /* the joiner as it was said */
} noun;

typedef enum role { AS_SUBJECT, AS_OBJECT, AS_CONTENTS, AS_FRAGMENT, AS_COMPARED } role;

typedef struct nouns {
    list items;
    noun each[MOST_ITEMS];
} nouns;

/* Fills in `each` from `items`, whose joiners it may change: "no A or B" is "no A and no B".
 * `is_sole` is for an "only" that came before the verb. */
void resolve_nouns(reading *read, nouns *group, role as, bool is_sole);

/* One noun phrase, with nothing filled in. */
noun noun_of(reading *read, phrase *said);

static inline kind_set noun_kinds(const noun *named) {
    return named->words.adjectives & named->words.head;
}

/* Whether a modifier ends in objects or a clause, to which more could belong. */
bool is_open_ended(reading *read, phrase *modifier);
