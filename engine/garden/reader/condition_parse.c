/* Reading one condition, in canonical form or as people say it.
 *
 *     ["there is"] quantity thing [predicate]      no water; a plant touches a stone
 *     ["there is"] "more" thing "than" thing       and the other comparisons
 *     "the number of" thing "is" quantity
 *
 * The first form is a clause: clause_parse.c reads it, and clause.c decides what it means. */
#include "garden/reader/clause.h"

static bool stands_at_comparison(const rule_reader *reader) {
    rule_token first = reader->token;
    if (first.kind == TOKEN_NO || first.kind == TOKEN_BOUND) {
        rule_token second = peek(reader);
        if (second.kind != (first.kind == TOKEN_NO ? TOKEN_MORE : TOKEN_AS_MANY)) {
            return false;
        }
        first = second;
    }
    return first.kind == TOKEN_AS_MANY ||
           (first.kind == TOKEN_MORE && rule_token_read(first.end).kind != TOKEN_THAN);
}

static bool read_comparison(rule_reader *reader, rule_node *node) {
    keyword bound = stands_at(reader, TOKEN_BOUND) ? reader->token.value : EXACTLY;
    bool denied = !skip(reader, TOKEN_BOUND) && skip(reader, TOKEN_NO);
    rule_token word = reader->token;
    advance(reader);
    bool is_strict = word.kind == TOKEN_MORE;
    thing sides[2];
    if (!read_thing(reader, &sides[0])) {
        return false;
    }
    if (!is_strict && stands_at(reader, TOKEN_OPERATOR) && reader->token.value == AND) {
        reader->token.kind = TOKEN_AS; /* the same number of A and B */
    }
    if (!take(reader, is_strict ? TOKEN_THAN : TOKEN_AS, is_strict ? "\"than\"" : "\"as\"") ||
        !read_thing(reader, &sides[1])) {
        return false;
    }
    /* "At least as many A as B" is "not more B than A". */
    bool swapped = is_strict ? word.value : bound == AT_LEAST;
    *node = (rule_node){
        .keyword = is_strict || bound != EXACTLY ? MORE : AS_MANY,
        .negations = is_strict ? denied : (bound != EXACTLY) != word.value,
        .extent = 1,
        .subject = sides[swapped],
        .object = sides[!swapped],
    };
    return true;
}

/* After "the number of", where a bare number can only mean exactly that many. */
static bool read_the_number(rule_reader *reader, rule_node *node) {
    thing subject;
    if (!read_thing(reader, &subject)) {
        return false;
    }
    bool denied = skip(reader, TOKEN_IS_NOT);
    if (!denied && !take(reader, TOKEN_IS, "\"is\"")) {
        return false;
    }
    denied ^= skip(reader, TOKEN_ANYTHING_BUT);
    rule_token first = reader->token;
    clause said = {0};
    if (!read_quantity(reader, &said)) {
        return false;
    }
    if (said.opens != COUNTED && said.opens != NUMERAL) {
        reader->token = first;
        return expected(reader, A_NUMBER);
    }
    *node = denied ? negated(said.count) : said.count;
    node->subject = subject;
    return true;
}

bool read_condition(rule_reader *reader, rule_node *node) {
    clause said = {.start = reader->token.start};
    if (skip(reader, TOKEN_THE_NUMBER_OF)) {
        return read_the_number(reader, node);
    }
    said.there_is = skip(reader, TOKEN_THERE_IS);
    if (stands_at_comparison(reader)) {
        return read_comparison(reader, node);
    }
    return read_clause(reader, &said) && clause_meaning(reader, &said, node) &&
           clause_stands_alone(reader, &said, *node);
}
