/* Phrases that say how a thing stands to others. */
#pragma once

#include "garden/phrases/said.h"

/* "Next to water", "touch each other". A denial in `manner` is applied if there are objects. */
predicate related(reading *read, const phrase *said, unsigned manner);

/* "Has a plant above it", "has no neighbours", "without water". */
predicate seen_from(reading *read, const phrase *said, unsigned manner, bool has_verb);

unsigned converse_of_all(unsigned relations);
predicate among_themselves(reading *read, pairing among);

/* That a square stands in any of the relations to one that passes a test. With no relations,
 * that it passes the test itself. `alike` may be NULL. */
const claim *test_related(reading *read, unsigned relations, const claim *objects,
                          const phrase *alike);

/* That it stands so to all of them but itself. */
const claim *test_related_to_all(reading *read, unsigned relations, const claim *objects);
