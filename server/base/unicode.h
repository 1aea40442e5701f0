/* What needs Unicode's tables. Texts here are valid UTF-8. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The text in composed form (NFC), so that an accent is the same whichever keyboard typed it. The
 * caller frees. */
char *unicode_compose(const char *text);

/* What is left of a text without its case, its compatibility forms, what shows nothing, and the
 * difference between a Latin letter and its Greek or Cyrillic double. Texts that a reader would
 * take for the same fold alike. It may be longer than the text. The caller frees. */
char *unicode_fold(const char *text);

/* Whether one word has letters of two alphabets. Those of East Asia go with any. */
bool unicode_mixes_scripts(const char *text);

/* Whether a letter has one accent twice, or more than any language puts there. */
bool unicode_piles_accents(const char *text);

/* False for controls, line breaks, and the marks that change how other text is laid out. The
 * joiners and tags that some scripts and emoji need are printable. */
bool unicode_is_printable(uint32_t point);

/* Whether a printable character leaves ink by itself. */
bool unicode_is_visible(uint32_t point);
