/* Phrases that name parts of the garden, or kinds of piece, perhaps one by one. */
#pragma once

#include "garden/phrases/said.h"

/* "In a corner", "in every row", "in the top and bottom rows". */
predicate within(reading *read, const phrase *said);

/* "Of each colour". */
predicate of_variety(reading *read, const phrase *said);

/* Adds as a part each side of the garden that lies wholly within `squares`. */
void add_sides(reading *read, unsigned squares, spread *over);
