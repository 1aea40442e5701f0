/* What is said of a thing, once it has been read and before it is applied to a subject. */
#pragma once

#include "garden/phrases/quantifier.h"

/* How it is said, beside the marks FIRM, PLURAL, HELPED and ROUGH. */
enum {
    SAYS_NOT = 1 << 16,
    SAYS_ONLY = 1 << 17,
    SAYS_ALL = 1 << 18,     /* "are all black" */
    SAYS_NOT_ALL = 1 << 19, /* "are not all black" */
    SAYS_THAT = 1 << 20,    /* it is a relative clause */
    SAYS_APART = 1 << 21,   /* "one plant, next to water" */
    HAS_A_VERB = 1 << 22,
    AREA_FIRST = 1 << 23, /* "the top row has ..." */
};

/* What it speaks of. */
enum {
    OF_LOOKS = 1,
    OF_TYPE = 2,
    OF_WATER = 4,
    OF_PLACE = 8,
    OF_RELATION = 16,
    BESIDE_WATER = 32,
    BESIDE_NONE = 64,    /* "touch no water" */
    BESIDE_PLURAL = 128, /* "touch stones" */
    OF_NUMBER = 256,
    DENIES_LOOKS = 512, /* "non-black" */
};

/* What the things have to do with each other: "touch", "are the same colour". */
typedef struct pairing {
    unsigned relations;
    const phrase *alike; /* a TOKEN_ALIKE, or NULL */
    bool is_with_it;     /* "in its row": they pair with a thing that was named before */
} pairing;

static inline bool is_pairing(pairing among) {
    return among.relations || among.alike;
}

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
    const claim *the_objects; /* for "next to the stones", which may be each of them */
    unsigned converse;

    /* For "above a plant in the same column": the plants, and in which direction the subject is. */
    const claim *in_line_with;
    keyword order;
} predicate;

typedef enum stance {
    STATED,      /* "plants are next to water" */
    EXISTING,    /* "there are plants next to water" */
    FRAGMENTARY, /* "plants next to water" */
} stance;
