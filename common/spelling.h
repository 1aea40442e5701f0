/* Matching words whatever their ASCII case, and finding the one that was probably meant. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether the `length` bytes at `typed` spell `word`. */
bool spelling_matches(const char *typed, size_t length, const char *word);

/* A search for the nearest word. Set `typed` and `length`, then offer each valid word. */
typedef struct spelling {
    const char *typed;
    size_t length;
    const char *nearest; /* the first of the nearest words so far; borrowed */
    size_t distance;     /* letters to add, drop, change or swap to reach it */
} spelling;

void spelling_offer(spelling *search, const char *word);

/* Passes over a word that would not be close, and is several times quicker for it. */
void spelling_offer_if_close(spelling *search, const char *word);

/* Whether the nearest word is near enough to be a slip of the fingers. */
bool spelling_is_close(const spelling *search);
