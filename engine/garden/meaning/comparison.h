/* Clauses about numbers: "more black than white stones", "the number of plants is even". */
#pragma once

#include "garden/phrases/said.h"

/* `place` says where the things are counted, unless it is NULL. */
const claim *mean_comparison(reading *read, const phrase *said, const predicate *place,
                             bool is_denied);
const claim *mean_tally(reading *read, const phrase *said);

/* That the number of squares that pass one test is within `bound` of the other's. */
const claim *compare_counts(reading *read, const claim *left, unsigned bound, const claim *right);
