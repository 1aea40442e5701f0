/* The twenty kinds of square. */
#pragma once

#include <parlor/garden.h>

#include "garden/rule/property.h"

enum { EMPTY_SQUARE, WATER_SQUARE, FIRST_FEATURE };

/* Each kind's property in each aspect. */
extern const uint8_t square_kinds[PARLOR_SQUARE_KINDS][ASPECTS];

/* A value that is no kind reads as Empty. */
static inline property square_property(parlor_square square, aspect which) {
    return square_kinds[square < PARLOR_SQUARE_KINDS ? square : EMPTY_SQUARE][which];
}

static inline property_set square_properties(parlor_square square) {
    return 1U << square_property(square, SIZE) | 1U << square_property(square, COLOUR) |
           1U << square_property(square, TYPE);
}

/* The square that has these properties, which are one kind's. */
parlor_square square_with(const property properties[ASPECTS]);

/* Reads the words from `at` up to `end`, where no word continues. */
parlor_status square_read(const char *at, const char *end, property_set *words,
                          parlor_error *error);

/* The square that has exactly the words that were read. */
parlor_status square_from_words(property_set words, parlor_square *square, parlor_error *error);
