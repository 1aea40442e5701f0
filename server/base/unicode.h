/* What needs Unicode's tables. Texts here are valid UTF-8. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The text in composed form (NFC), so that an accent is the same whichever keyboard typed it. The
 * caller frees. */
char *unicode_compose(const char *text);

/* False for controls, line breaks, and the marks that change how other text is laid out. The
 * joiners and tags that some scripts and emoji need are printable. */
bool unicode_is_printable(uint32_t point);

/* Whether a printable character leaves ink by itself. */
bool unicode_is_visible(uint32_t point);
