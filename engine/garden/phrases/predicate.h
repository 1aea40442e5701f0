/* What a verb or a modifier says of a thing. */
#pragma once

#include "garden/phrases/said.h"

/* The manner of a verb with its adverbs. `verb` may be NULL. */
unsigned manner_of(reading *read, const phrase *verb);

/* Of predicates, complements, situations or a modifier, said of a thing of the kinds `subject`. */
predicate predicate_of(reading *read, phrase *said, kind_set subject);

/* The same for the complements of a verb. */
predicate complements_of(reading *read, phrase *said, unsigned manner, kind_set subject);
