/* The words that the Master knows, and the value that each kind of token carries. */
#pragma once

#include "garden/reader/phrase.h"
#include "garden/rule/rule.h"

/* NOUN and ADJECTIVE: a property, or one of these. */
enum { ANY_THING = RULE_WORDS, ANY_SQUARE, ONES, PEBBLE, BOULDER };

/* RELATION, OVER, MUTUAL, TOUCHES, NEIGHBOUR and ITS_SIDE: any of which relations. */
enum {
    LEFTWARD = 1 << LEFT_OF,
    RIGHTWARD = 1 << RIGHT_OF,
    HIGHER = 1 << ABOVE,
    LOWER = 1 << BELOW,
    TOUCHING = 1 << ADJACENT,
    ONE_ROW = 1 << SAME_ROW,
    ONE_COLUMN = 1 << SAME_COLUMN,
};

/* BOUND, MORE, AS_MANY, SAME_NUMBER and EQUAL: how the left may compare with the right. */
enum {
    LESS = 1,
    SAME = 2,
    GREATER = 4,
    OR_SO = 8,       /* a plain "as many", which "not" turns into "fewer" */
    OF_NUMBERS = 16, /* "bigger than", which of things would mean their size */
};

/* AMOUNT */
enum { ODD_MANY, EVEN_MANY, TWO_OR_MORE = 2, THREE_OR_MORE = 3, PRIME_MANY };

/* PLACE: its squares, and what "each" would count in it. */
enum {
    AS_A_WHOLE = 0 << 16,
    BY_SQUARES = 1 << 16,
    BY_ROWS = 2 << 16,
    BY_COLUMNS = 3 << 16,
    BY_SIDES = 4 << 16,
};

/* ASPECT and ALIKE: the aspect. ALIKE is NEGATIVE for "a different colour". */

/* What joins two items: AND, XOR, OR, or one of these. */
enum { BUT = OR + 1, NOR, JUST_COMMA, IF_SECOND, ONLY_IF_SECOND, BOTH_OR_NEITHER, ALONG_WITH };

/* PAIR: the joiner that is to come. It is NEGATIVE for "neither" and "not both".
 * AFTERTHOUGHT: what the last "or" turns out to be.
 * HEADING: the operator, perhaps with this flag. */
enum { OF_TWO = 1 << 8 };

/* IN */
enum { ALL_ALONG = 1 /* "stones round the edge" may fill it */ };

/* ONLY */
enum { SHUTS_OUT, MERELY /* "just" may say nothing */ };

/* BEYOND: why no rule can say it. */
typedef enum beyond { ABOUT_DISTANCE, ABOUT_PATTERN, ABOUT_ARITHMETIC, ABOUT_VAGUENESS } beyond;

/* The `token` of an entry that makes none. */
enum { REWRITE = -1, CLOSING = -2, OTHER_SENSE = -3, PREAMBLE = -4 };

/* PREAMBLE */
enum { GOES_ON, MAY_END };

typedef struct entry {
    int token;
    unsigned value;
    const char *pattern;
    unsigned marks;
    const char *plain; /* what a REWRITE puts in the pattern's place */
} entry;

typedef enum section { PREAMBLES, REWRITES, OPENINGS, CLOSINGS, TOKENS } section;

static inline section section_of(const entry *listed) {
    return listed->token == REWRITE         ? REWRITES
           : listed->token == PREAMBLE      ? PREAMBLES
           : listed->token == CLOSING       ? CLOSINGS
           : listed->token == TOKEN_OPENING ? OPENINGS
                                            : TOKENS;
}

enum {
    MOST_ENTRIES = 1024,
    MOST_REWRITTEN = 4, /* words that a rewrite may make of one */
};

extern const entry lexicon[];
extern const size_t lexicon_size;
