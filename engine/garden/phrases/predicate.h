/* Reading what a verb or a modifier says, and so what a noun phrase names. Each can hold the other.
 */
#pragma once

#include "garden/phrases/said.h"
#include "garden/phrases/sharing.h"

/* The manner of a verb with its adverbs. `verb` may be NULL. */
unsigned manner_of(reading *read, const phrase *verb);

/* Of predicates, complements, situations or a modifier, said of a thing of the kinds `subject`. */
predicate predicate_of(reading *read, phrase *said, kind_set subject);

/* The same for the complements of a verb. */
predicate complements_of(reading *read, phrase *said, unsigned manner, kind_set subject);

/* What a noun names, with those that are added to it. */
typedef struct subject {
    const noun *named;
    const claim *test;
    pairing among;
    predicate last; /* its last modifier, if that was to be kept apart */
} subject;

/* Reads the noun at `*index`, and moves past it and those that add to it. */
subject subject_of(reading *read, const nouns *group, unsigned *index, bool keeps_last_apart);

/* That a square stands in any of the relations to one that passes a test. `alike` may be NULL. */
const claim *test_related(reading *read, unsigned relations, const claim *objects,
                          const phrase *alike);

/* That it stands so to all of them but itself. */
const claim *test_related_to_all(reading *read, unsigned relations, const claim *objects);

/* Whether "piece" or "thing" takes in water depends on what is said of it. */
const claim *narrow_vague(reading *read, const noun *named, const claim *test, unsigned topics);

/* What else "only black stones" shuts out: the other stones, features or pieces. */
const claim *rivals_of(reading *read, const subject *sole, unsigned topics);
