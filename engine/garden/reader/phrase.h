/* What the parser makes of a text: a tree of phrases, whose leaves are its tokens. Where the text
 * can be parsed in two ways, an EITHER holds both. */
#pragma once

#include <stdbool.h>

#include "english.tab.h"

/* A token's kind is its TOKEN_ name in english.y. After each of the others are its parts, of which
 * those in brackets may be NULL. */
typedef enum phrase_kind {
    EITHER = 1000,  /* one parse, another */
    FRAMED,         /* an opening or a verdict, the text */
    HALF_SAID,      /* "if", a statement */
    LIST,           /* the items so far, a joiner, an item */
    AFTER_PAUSE,    /* a joiner that came after a comma or a stop */
    PAIRED,         /* "either" or the like, an item */
    CLOSED,         /* a list, "but not both" or the like */
    DENIED,         /* "not", what it denies */
    BRACKETED,      /* "(" or "it is not true that", a statement, [")"] */
    NUMBERED,       /* a heading, a list */
    HEADED,         /* a heading, a statement whose items have no numbers */
    CONDITIONAL,    /* "if", a statement, ["then"], a statement */
    WITH_OTHERWISE, /* a conditional, a statement */
    FRAGMENT,       /* NULL, contents */
    EXISTENCE,      /* a verb, contents, [situations], [how many times] */
    CLAUSE,         /* nouns, [predicates], ["if" or "except"], [predicates] */
    ECHO,           /* nouns, a verb that stands for the last predicates */
    LINES_WITH,     /* rows or columns, "with" and a noun, a verb, another that they then have */
    CONVERSE,       /* "vice versa" */
    SOME_OF,        /* an amount, nouns of which so many are there */
    AREA_IS,        /* [areas], [a verb], complements */
    TALLY,          /* "the number of", nouns or a place */
    TALLY_IS,       /* a tally, [a verb], amounts, [a bound that came before it] */
    COMPARISON,     /* [a verb or a denial], the word that compares, a side, [a side] */
    CHAIN,          /* two comparisons that share a side */
    SCALED,         /* a number, "more" or "times" */
    VARIETY,        /* a determiner, an aspect, [a description] */
    VERB,           /* a verb, an adverb */
    PREDICATE,      /* a verb or a word that acts as one, complements */
    RELATIVE,       /* "that", predicates */
    RELATED,        /* a relation, [objects], ["each other"] */
    SEEN_FROM,      /* [a relation], [objects that stand so to the subject], ["it"] */
    RELATIONS,      /* a relation, another */
    WITHIN,         /* ["in" or any word, unless the areas are a subject], [areas] */
    AREA,           /* [a determiner], a place */
    NOUN_PHRASE,    /* [a determiner or a pronoun], [a description], [a situation] */
    MODIFIED,       /* a noun phrase, a modifier */
    AFTERWORD,      /* a word about the number, said after the noun */
    WORDS,          /* those of a description */
    QUANTIFIER,     /* a quantifier, "of the" or a number */
    MULTIPLE,       /* "a multiple of", a number */
    IN_TOTAL,       /* an amount */
    BOUNDED,        /* a bound, a number, ["of"] */
    RANGE,          /* the least, the most, ["exactly"] */
} phrase_kind;

/* How something was said. A phrase has the marks of all its tokens. */
enum {
    PLURAL = 1 << 0,    /* a noun's or a place's, or a verb's that agrees with one */
    MASS = 1 << 1,      /* "water", which needs no article */
    FIRM = 1 << 2,      /* after "must", "always" or "never" */
    HELPED = 1 << 3,    /* a verb after "does" or "must", which then shows no number */
    LOOSE = 1 << 4,     /* it may well mean something that no rule can say */
    MASTERS = 1 << 5,   /* the Master's own opening */
    NEGATIVE = 1 << 6,  /* "without", "unless", "black if" */
    OF_THEM = 1 << 7,   /* "one of them" */
    PARTITIVE = 1 << 8, /* "one of the stones" */
    SINGLE = 1 << 9,    /* "a single", which after "not" is "any" */
    SOLE = 1 << 10,     /* "only" */
    ALLOWED = 1 << 11,  /* after "may" or "can" */
    ROUGH = 1 << 12,    /* "on the left" and "just", which may be meant of all there is */
    WET = 1 << 13,      /* after "counting water" */
    DRY = 1 << 14,      /* after "not counting water" */
    FOR_EACH = 1 << 15, /* an "if" that was "for every" */
};

enum { PHRASE_PARTS = 4 };

typedef struct phrase {
    int kind;
    unsigned value; /* a token's: see lexicon.h */
    unsigned marks;
    const char *start;
    const char *end;
    struct phrase *parts[PHRASE_PARTS];
    struct parse *parse;        /* whose it is */
    const struct entry *senses; /* of a token that has several, the first */
    bool is_guess;              /* people also use this form of words in other senses */

    /* Of an EITHER: the parse that a reading has taken, and that reading's number. */
    struct phrase *taken;
    unsigned taken_by;
} phrase;

static inline bool is_a(const phrase *said, int kind) {
    return said && said->kind == kind;
}

static inline const phrase *verb_itself(const phrase *verb) {
    while (is_a(verb, VERB)) {
        verb = verb->parts[0];
    }
    return verb;
}
