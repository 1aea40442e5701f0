/* What is said of each part of the garden in turn: "a stone in every row". */
#pragma once

#include "garden/phrases/subject.h"

/* NULL where the parts are only one place after all, as in "no stones in the top or bottom row". */
const claim *say_spread(reading *read, const subject *about, const predicate *said, stance how);

/* That in so many of the parts there are `many` squares that pass the test. */
const claim *say_of_parts(reading *read, const spread *over, const amount *many, const claim *test);
