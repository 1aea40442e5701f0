/* What a condition speaks of: the squares that have every word of a description, within a place.
 *
 *     14 13 12 | 11 ... 0
 *       place  | a bit for each word, as in a property_set
 *
 * A description is Water, Empty, Feature or Piece alone, or at most one word of each aspect. With
 * no word at all it fits every square. Things that fit the same squares are the same number. */
#pragma once

#include "garden/rule/property.h"

typedef uint16_t thing;

typedef enum place { ANYWHERE, CORNER, EDGE, CENTRE, TOP, BOTTOM, LEFT, RIGHT, PLACES } place;

enum { ALL_SQUARES = 0xFFFF };

static inline thing thing_of(property_set words, place where) {
    return (thing)(words | (unsigned)where << RULE_WORDS);
}

static inline thing thing_with(property word) {
    return thing_of(1U << word, ANYWHERE);
}

static inline property_set thing_words(thing which) {
    return which & ((1U << RULE_WORDS) - 1);
}

static inline place thing_place(thing which) {
    return (place)(which >> RULE_WORDS);
}

/* Whether it is one word and no place. */
static inline bool thing_is_simple(thing which) {
    return which == thing_words(which) && (which & (which - 1)) == 0 && which != 0;
}

/* Whether it is one of the ten properties, as every thing of the classic rulebook is. */
static inline bool thing_is_property(thing which) {
    return thing_is_simple(which) && which < 1U << PROPERTIES;
}

/* The first word of a set that has one. */
static inline property first_word(property_set words) {
    return (property)__builtin_ctz(words);
}

static inline property_set aspect_words(aspect which) {
    return (1U << first_of_aspect[which + 1]) - (1U << first_of_aspect[which]);
}

/* As a bitboard. */
static inline unsigned place_squares(place where) {
    static const uint16_t squares[PLACES] = {ALL_SQUARES, 0x9009, 0xF99F, 0x0660,
                                             0x000F,      0xF000, 0x1111, 0x8888};
    return squares[where];
}

/* Capitalised, as rules spell it; NULL for ANYWHERE. */
const char *place_name(place where);

/* Narrows a description by a word, and drops whichever word then adds nothing. If no square could
 * fit, returns false and changes nothing. */
bool description_add(property_set *words, property word);
