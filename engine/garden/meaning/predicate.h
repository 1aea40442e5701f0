/* What is said of a thing, whether by a verb or by a modifier; and so what a noun phrase names. */
#pragma once

#include "garden/meaning/noun.h"

/* How it is said, beside the marks FIRM, PLURAL and HELPED. */
enum {
    SAYS_NOT = 1 << 12,
    SAYS_ONLY = 1 << 13,
    SAYS_ALL = 1 << 14,     /* "are all black" */
    SAYS_NOT_ALL = 1 << 15, /* "are not all black" */
    SAYS_THAT = 1 << 16,    /* it is a relative clause */
    HAS_A_VERB = 1 << 17,
};

/* What it speaks of. */
enum {
    OF_LOOKS = 1,
    OF_TYPE = 2,
    OF_WATER = 4,
    OF_PLACE = 8,
    OF_RELATION = 16,
    BESIDE_WATER = 32,
    BESIDE_NONE = 64, /* "touch no water" */
};

/* What the things have to do with each other: "touch", "are the same colour". */
typedef struct pairing {
    unsigned relations;
    const phrase *alike; /* a TOKEN_ALIKE, or NULL */
} pairing;

enum { MOST_SPREAD = 4 };

/* Parts of the garden or kinds of piece, each of which is looked at alone: "in every row". */
typedef struct spread {
    bool is_given; /* if not, an `area` is one whose every square might be meant: "the corners" */
    quantifier by;
    unsigned area;  /* as a TOKEN_PLACE has it, where its parts are squares, rows or columns */
    unsigned count; /* otherwise, how many parts there are */
    const claim *parts[MOST_SPREAD];
    bool may_unite; /* "in the top and bottom rows" */
} spread;

typedef struct predicate {
    const claim *test; /* of one square, with any denial; NULL if nothing is said */
    unsigned manner;
    unsigned topics;
    pairing among;
    spread over;

    /* For "in a corner but not in the centre": each of the two places. */
    const claim *before_contrast;
    const claim *contrast;

    /* For "above every stone" and "above the stones": the test for all of them at once. */
    const claim *to_all;
    /* For "next to every stone": which those are, and how each would stand to the subject. */
    const claim *each_object;
    unsigned converse;
} predicate;

/* The manner of a verb with its adverbs. `verb` may be NULL. */
unsigned manner_of(reading *read, const phrase *verb);

/* Of predicates, complements, situations or a modifier, said of a thing of the kinds `subject`. */
predicate predicate_of(reading *read, phrase *said, kind_set subject);

/* The same for the complements of a verb. */
predicate complements_of(reading *read, phrase *said, unsigned manner, kind_set subject);

/* What a noun names, with those that are added to it. */
typedef struct subject {
    const noun *named;
    const claim *test;
    pairing among;
    predicate last; /* its last modifier, if that was to be kept apart */
} subject;

/* Reads the noun at `*index`, and moves past it and those that add to it. */
subject subject_of(reading *read, const nouns *group, unsigned *index, bool keeps_last_apart);

/* That a square stands in any of the relations to one that passes a test. `alike` may be NULL. */
const claim *test_related(reading *read, unsigned relations, const claim *objects,
                          const phrase *alike);

/* That it stands so to all of them but itself. */
const claim *test_related_to_all(reading *read, unsigned relations, const claim *objects);

/* Whether "piece" or "thing" takes in water depends on what is said of it. */
const claim *narrow_vague(reading *read, const noun *named, const claim *test, unsigned topics);

/* What else "only black stones" shuts out: the other stones, features or pieces. */
const claim *rivals_of(reading *read, const subject *sole, unsigned topics);
