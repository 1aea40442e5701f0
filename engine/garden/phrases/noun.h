/* One noun phrase, taken apart: its determiner, its words and its modifiers. */
#pragma once

#include "garden/phrases/said.h"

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
    bool is_elided;  /* it has no words at all */
    unsigned denied; /* OF_TYPE for "non-stone", DENIES_LOOKS for "non-black" */
    unsigned marks;  /* PLURAL or MASS */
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

/* Nothing is filled in from its neighbours. */
noun noun_of(reading *read, phrase *said);

void add_modifier(reading *read, noun *named, phrase *modifier);

/* For a word about its number that comes after it: "2 stones at most". */
void add_afterword(reading *read, noun *named, const phrase *word);

static inline kind_set noun_kinds(const noun *named) {
    return named->words.adjectives & named->words.head;
}

static inline bool names_squares(const noun *named) {
    return named->words.has_head && noun_kinds(named) == ALL_KINDS;
}

/* Whether a modifier ends in objects or a clause, to which more could belong. */
bool is_open_ended(reading *read, phrase *modifier);
