/* What stray.c and words.c share. */
#pragma once

#include "parser/parser.h"

/* The stray text, and the term before it. */
typedef struct stray {
    dice_parser *parser;
    parlor_span span;  /* a word, a number or one character */
    parlor_span whole; /* with any digits that touch it, perhaps after a comparison */
    dice_quote term;   /* empty unless it follows a term */
    bool follows_pool;
    const char *wanted;
} stray;

static inline bool is(const stray *found, const char *word) {
    return scanner_spells(&found->parser->scanner, found->span, word);
}

static inline char folded_at(const stray *found, size_t at) {
    return found->parser->scanner.folded[at];
}

static inline bool stray_follows_number(const stray *found) {
    const dice_parser *parser = found->parser;
    return found->term.text[0] && parser->tree->nodes[parser->last.node].op == DICE_NUMBER;
}

/* words.c: as the checks of stray.c. The first goes before those, and the second after. */
bool stray_check_known_word(const stray *found);
bool stray_check_word(const stray *found);
