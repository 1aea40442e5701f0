/* From a text to the tokens of english.y, by way of lexicon.c. */
#pragma once

#include <stddef.h>

#include "garden/reader/phrase.h"

/* The value of a TOKEN_UNKNOWN. */
typedef enum stranger { STRANGE_WORD, STRANGE_SIGN, STRANGE_NUMBER, MISPLACED_WORD } stranger;

/* Gives the tokens, for the caller to free, and last of them the end of the text; or none, if the
 * text has more than `most_words`. False if there is no memory. */
bool scan(const char *text, size_t most_words, phrase **tokens, size_t *count);

enum { LONGEST_WORD = 19 };

/* Calls `visit` with each word of the lexicon, in lower case; some come several times. */
void visit_vocabulary(void (*visit)(const char *word, void *context), void *context);
