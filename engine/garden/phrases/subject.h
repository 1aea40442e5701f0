/* Which squares a noun phrase names. */
#pragma once

#include "garden/phrases/said.h"
#include "garden/phrases/sharing.h"

/* What a noun names, with those that are added to it. */
typedef struct subject {
    const noun *named;
    const claim *test;
    pairing among;
    predicate last; /* its last modifier, if that was to be kept apart */
} subject;

/* Reads the noun at `*index`, and moves past it and those that add to it. */
subject subject_of(reading *read, const nouns *group, unsigned *index, bool keeps_last_apart);

/* Whether "piece" or "thing" takes in water depends on what is said of it. */
const claim *narrow_vague(reading *read, const noun *named, const claim *test, unsigned topics);

/* What else "only black stones" shuts out: the other stones, features or pieces. */
const claim *rivals_of(reading *read, const subject *sole, unsigned topics);
