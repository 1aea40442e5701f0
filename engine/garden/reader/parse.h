/* Parsing a text by english.y. All of the work is bounded, whatever the text. */
#pragma once

#include <stddef.h>

#include "garden/reader/phrase.h"

enum {
    PARSE_MOST_WORDS = 2000,  /* the Master's longest sentence has about 1,500 */
    PARSE_MOST_STEPS = 20000, /* that the parser may hold while it cannot yet choose */
};

typedef enum parse_result {
    PARSED,
    PARSE_STUCK, /* at the token `stuck` */
    PARSE_TOO_LONG,
    PARSE_NO_MEMORY,
} parse_result;

typedef struct parse {
    phrase *tokens; /* the last is the end of the text, whose kind is 0 */
    size_t token_count;
    size_t next;
    phrase *whole;
    const phrase *stuck;

    struct phrase_block *blocks;
    size_t comparisons;
    bool lacks_memory;
} parse;

/* Whatever the result, the caller ends with parse_free(). The text must outlast the parse. */
parse_result parse_text(const char *text, parse *made);
void parse_free(parse *made);

/* For the grammar. */
phrase *parse_next_token(parse *state);
phrase *phrase_new(parse *state, phrase_kind kind, phrase *const parts[PHRASE_PARTS]);
phrase *phrase_guess(phrase *made);
phrase *phrase_either(phrase *one, phrase *other);
