/* The ten properties of a square, and the words that people write for them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/spelling.h"

typedef enum property {
    SMALL,
    LARGE,
    WHITE,
    BLACK,
    GREY,
    BUDDHA,
    PLANT,
    STONE,
    WATER,
    EMPTY,
    PROPERTIES,
    /* Rules also have a word for any square but Water and Empty, and one for any but Empty. */
    FEATURE = PROPERTIES,
    PIECE,
    RULE_WORDS,
} property;

/* A feature has one property of each aspect. Water and Empty stand in for all three. */
typedef enum aspect { SIZE, COLOUR, TYPE, ASPECTS } aspect;

/* Bit p stands for property p. */
typedef unsigned property_set;

/* The properties of an aspect run from its entry up to the next. */
static const property first_of_aspect[ASPECTS + 1] = {SMALL, WHITE, BUDDHA, WATER};

/* ASPECTS for Water, Empty, Feature and Piece. */
static inline aspect property_aspect(property which) {
    return which < WHITE ? SIZE : which < BUDDHA ? COLOUR : which < WATER ? TYPE : ASPECTS;
}

/* Capitalised, as rules spell it. */
const char *property_name(property which);

/* Reads the word at `*at` and moves past it, if it names a property. "Buddha Statue" is one. */
bool property_read(const char **at, property *which);

/* Offers each word that property_read() takes. */
void property_offer_words(spelling *search);

/* Where the word that starts at `at` ends. Any character outside ASCII that does not separate words
 * counts as a letter, so that a word with an accent is reported whole. */
const char *garden_word_end(const char *at);

/* Skips what may stand between two words of one phrase: white space, dashes and underscores. */
const char *garden_skip_joiners(const char *at);

/* How many bytes of a word to quote in a message: all, unless it is very long. */
int garden_quoted_length(const char *start, const char *end);
