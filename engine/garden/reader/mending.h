/* Guessing at a text that does not parse, by mending slips of the fingers, putting in
 * "and" and leaving words out. */
#pragma once

#include "garden/reader/parse.h"
#include "garden/reader/scanner.h"

/* Of a parse that is stuck: a word that no rule has, or else where the parser stopped. */
const phrase *token_to_blame(const parse *parsed);

/* Gives a text that parses, for the caller to free, or NULL. `nearest` becomes the word that fits
 * in the place of the one to blame, or empty. */
char *mend_text(const char *text, const parse *parsed, char nearest[LONGEST_WORD + 2]);

/* The text with brackets round what look like its conditions, which leaves far fewer ways to read
 * it. The parse has tokens. The caller frees the text, which is NULL if there is no memory. */
char *bracket_conditions(const char *text, const parse *parsed);
