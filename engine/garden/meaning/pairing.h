/* What is said of things together: "no two stones touch", "all are the same colour". */
#pragma once

#include "garden/phrases/subject.h"

/* The subject or the predicate has a pairing. */
const claim *say_among(reading *read, subject about, predicate said, stance how);

/* "A stone and a plant touch": the predicate's pairing is between the two subjects. */
const claim *say_between(reading *read, const subject pair[2], predicate said);
