/* Telling a player why a text was not taken. Each fills in a PARLOR_BAD_RULE. */
#pragma once

#include "garden/meaning/meanings.h"
#include "garden/reader/parse.h"

typedef struct refusal {
    const char *text;
    const parse *parsed;
    parlor_error *error;
} refusal;

/* For a token that no rule has, or one that cannot stand where it does. `nearest` is the word that
 * it may be a slip for, or empty, and `found` is what the mended text would mean. */
void refuse_token(const refusal *about, const phrase *token, const char *nearest,
                  const meanings *found);

/* `found` is what the text would mean with brackets round its conditions. */
void refuse_length(const refusal *about, const meanings *found);

/* For a text that parses and means nothing. `fault` may be NULL, and `found` is as above. */
void refuse_nonsense(const refusal *about, const phrase *fault, const char *complaint,
                     const meanings *found);

/* For a text with several meanings, or one that is unsure or that no rule can say. `loose` is what
 * may mean more, or NULL. */
void refuse_meanings(const refusal *about, const meanings *found, const phrase *loose);
