/* What the parts of the rule parser share. Each calls only those below it.
 *
 *     rule_spelling.c    parlor_rule_parse(), and the blame for a misspelt word
 *     rule_parse.c       operators and brackets
 *     condition_parse.c  one condition
 *     clause.c           what a clause means
 *     clause_parse.c     a clause as it was said
 *     rule_refusal.c     the words for what is wrong
 *
 * Each function that returns a bool returns false once the error is filled in, unless it only looks
 * at the token. */
#pragma once

#include "garden/reader/rule_token.h"

typedef struct rule_reader {
    const char *text;
    rule_token token;     /* the next to be read */
    const char *last_end; /* of the one before it */
    parlor_error *error;
    const char *fault; /* where the refusal starts */
} rule_reader;

static inline void advance(rule_reader *reader) {
    reader->last_end = reader->token.end;
    reader->token = rule_token_read(reader->token.end);
}

static inline bool stands_at(const rule_reader *reader, rule_token_kind kind) {
    return reader->token.kind == kind;
}

/* Moves past the token if it is of this kind. */
static inline bool skip(rule_reader *reader, rule_token_kind kind) {
    bool found = stands_at(reader, kind);
    if (found) {
        advance(reader);
    }
    return found;
}

static inline rule_token peek(const rule_reader *reader) {
    return rule_token_read(reader->token.end);
}

/* Reads all of the text. */
bool read_rule(rule_reader *reader, parlor_rule *rule);

/* Gives a node of extent 1, with at most one negation. */
bool read_condition(rule_reader *reader, rule_node *node);

/* Refuses the text from `start` up to `end`. */
void refuse_span(rule_reader *reader, const char *start, const char *end, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Refuses the token; `wanted` tells a person what should have come. */
void refuse_token(rule_reader *reader, const char *wanted);

/* Refuses what was read since `start`, giving the two rules that people could mean by it. */
void refuse_readings(rule_reader *reader, const char *start, const rule_node *first,
                     const rule_node *second);

static inline bool expected(rule_reader *reader, const char *wanted) {
    refuse_token(reader, wanted);
    return false;
}

static inline bool take(rule_reader *reader, rule_token_kind kind, const char *wanted) {
    return skip(reader, kind) || expected(reader, wanted);
}
