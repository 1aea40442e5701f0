/* Any set of kinds of square in any places, such as "a stone that is not black, off the top row".
 * English can name far more of these than a rule has things for. */
#pragma once

#include "garden/rule/rule.h"

/* Bit k stands for the kind of square k. */
typedef uint32_t kind_set;

enum { ALL_KINDS = (1 << PARLOR_SQUARE_KINDS) - 1 };

/* Those that have every one of the words. */
kind_set kinds_with(property_set words);

static inline kind_set kinds_of(property word) {
    return kinds_with(1U << word);
}

typedef struct square_set {
    uint16_t of[PARLOR_SQUARE_KINDS]; /* a bitboard for each kind */
} square_set;

square_set set_of(kind_set kinds, unsigned squares);
square_set set_joined(square_set a, keyword joiner, square_set b);
square_set set_opposite(square_set set);
square_set set_without(square_set set, square_set taken);
bool set_is_empty(square_set set);
bool sets_are_equal(square_set a, square_set b);

/* The kinds, and the squares, that occur in it at all. */
kind_set set_kinds(square_set set);
unsigned set_squares(square_set set);

/* Whether one thing, perhaps with no words, is exactly the set. */
bool set_as_thing(square_set set, thing *same);

/* A thing, or where no place is small enough, a thing that stands in a relation to a place: the top
 * left corner is what is in the top row and in the same column as the left one. */
typedef struct patch {
    thing within;
    keyword relation;
    place landmark; /* ANYWHERE if there is no relation */
} patch;

enum { MOST_PATCHES = 16 };

typedef struct cover {
    unsigned count;
    patch patches[MOST_PATCHES];
} cover;

typedef enum cover_style { OVERLAPPING, DISJOINT, WITH_LANDMARKS } cover_style;

/* Finds a few patches that hold all of `needed` and nothing outside `allowed`, if any do. */
bool set_cover(square_set needed, square_set allowed, cover_style style, cover *found);
