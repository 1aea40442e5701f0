/* Saying a predicate of a subject: of some of it, of all, or of so many. */
#pragma once

#include "garden/meaning/predicate.h"

typedef enum stance {
    STATED,      /* "plants are next to water" */
    EXISTING,    /* "there are plants next to water" */
    FRAGMENTARY, /* "plants next to water" */
} stance;

const claim *say_of(reading *read, subject about, predicate said, stance how);

/* "A stone and a plant touch": the predicate's pairing is between the two subjects. */
const claim *say_between(reading *read, const subject pair[2], predicate said);

/* That in so many of the parts there are `many` squares that pass the test. */
const claim *say_of_parts(reading *read, const spread *over, const amount *many, const claim *test);
