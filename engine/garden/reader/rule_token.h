/* The words and phrases of a rule. Each stands for a token, whatever comes before or after it. */
#pragma once

#include "garden/rule/rule.h"

/* After each kind, what its `value` is. */
typedef enum rule_token_kind {
    TOKEN_UNKNOWN,
    TOKEN_END,
    TOKEN_NUMBER, /* the number */

    TOKEN_WORD, /* the property */
    TOKEN_SQUARE,
    TOKEN_IN,
    TOKEN_PLACE, /* the place */
    TOKEN_ANYWHERE,

    TOKEN_THERE_IS,
    TOKEN_SOME,
    TOKEN_ANOTHER,
    TOKEN_ANY,
    TOKEN_NO,
    TOKEN_EVERY,
    TOKEN_BOUND,   /* AT_LEAST, AT_MOST or EXACTLY */
    TOKEN_MORE,    /* whether it is "fewer" instead */
    TOKEN_PARITY,  /* ODD or EVEN */
    TOKEN_AS_MANY, /* whether the numbers must differ instead */
    TOKEN_THAN,
    TOKEN_AS,
    TOKEN_THE_NUMBER_OF,
    TOKEN_ANYTHING_BUT,

    TOKEN_IS,       /* whether it is plural */
    TOKEN_TOUCHES,  /* the same */
    TOKEN_IS_NOT,   /* or "does not" */
    TOKEN_RELATION, /* the keyword */

    TOKEN_NOT,
    TOKEN_OPERATOR, /* the keyword */
    TOKEN_BUT,
    TOKEN_NOR,
    TOKEN_PAIR, /* a word_pair, of which this is the first word */
    TOKEN_BUT_NOT_BOTH,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_COMMA,
    TOKEN_FULL_STOP,

    /* The rest are for the Master's sentences. */
    TOKEN_PREAMBLE,
    TOKEN_REMARK,  /* never given out: it counts as white space */
    TOKEN_HEADING, /* the list's operator, and the HEADING flags */
    TOKEN_LABEL,   /* how many numbers it has: 2 for "(3.1)" */
    TOKEN_SEMICOLON,
} rule_token_kind;

typedef enum word_pair { BOTH_AND, EITHER_OR, NOT_BOTH_AND, NEITHER_NOR } word_pair;

enum { HEADING_NEGATED = 1 << 6, HEADING_OF_TWO = 1 << 7 };

typedef struct rule_token {
    rule_token_kind kind;
    unsigned value;
    const char *start;
    const char *end;
} rule_token;

/* The first token at or after `at`. A number that is too large is TOKEN_UNKNOWN. */
rule_token rule_token_read(const char *at);

/* Each phrase that is a token in turn, but for the properties, and then NULL. They are in lower
 * case, and a space in one may also be a dash, or nothing. */
const char *rule_phrase(size_t index);
