/* Saying a predicate of a subject: of some of it, of all, or of so many. */
#pragma once

#include "garden/phrases/subject.h"

const claim *say_of(reading *read, subject about, predicate said, stance how);

/* "Vice versa": the last claim about all of a thing, turned round. */
const claim *say_conversely(reading *read, const phrase *said);
