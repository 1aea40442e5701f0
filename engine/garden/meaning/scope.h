/* Saying a predicate of a subject: of some of it, of all, or of so many. */
#pragma once

#include "garden/phrases/subject.h"

const claim *say_of(reading *read, subject about, predicate said, stance how);
