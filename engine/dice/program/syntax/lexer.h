/* Cuts a program's text, which is valid UTF-8, into the tokens of grammar.y. */
#pragma once

#include "program/syntax/code.h"

typedef struct lexeme {
    int kind; /* a LEX_ token or a character; LEX_UNKNOWN if it is none of the language's */
    place where;
    int64_t number;
} lexeme;

/* Start from {text}. */
typedef struct lexer {
    const char *text;
    lexeme recent[3]; /* the last one given, and the two before it */
    size_t open_calls;
    bool in_signature;
} lexer;

/* A comment or a string that never ends, and a number that is too large, are not the language's. */
lexeme lexer_next(lexer *self);

bool lexer_spells(const lexer *self, place where, const char *word);

/* Where the text of a string lies, within its quotation marks. */
place lexer_contents(const lexer *self, place string);

static inline bool is_name_letter(char letter) {
    return (letter >= 'A' && letter <= 'Z') || letter == '_';
}
