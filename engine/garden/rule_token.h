/* The words of a rule, and what to say when one is not the kind that the parser expected. */
#pragma once

#include "garden/rule.h"

/* Bits, so that the parser can say which kinds would have done. */
typedef enum rule_token_kind {
    TOKEN_UNKNOWN = 0,
    TOKEN_PROPERTY = 1 << 0,
    TOKEN_COMPARISON = 1 << 1,
    TOKEN_RELATION = 1 << 2,
    TOKEN_OPERATOR = 1 << 3,
    TOKEN_NOT = 1 << 4,
    TOKEN_NUMBER = 1 << 5,
    TOKEN_OPEN = 1 << 6,
    TOKEN_CLOSE = 1 << 7,
    TOKEN_END = 1 << 8,
} rule_token_kind;

enum { RULE_LARGEST_NUMBER = 99 };

typedef struct rule_token {
    rule_token_kind kind;
    unsigned value; /* the property, keyword or number */
    const char *start;
    const char *end;
} rule_token;

/* The first token at or after `at`. A number that is too large is TOKEN_UNKNOWN. */
rule_token rule_token_read(const char *at);

/* Fills in PARLOR_BAD_RULE for a token of `text` that is none of the `expected` kinds, which
 * `wanted` describes to a person. */
void rule_token_blame(const char *text, rule_token token, unsigned expected, const char *wanted,
                      parlor_error *error);
