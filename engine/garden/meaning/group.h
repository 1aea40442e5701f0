/* Saying one predicate of a list of nouns: of each in turn, or of a pair together. */
#pragma once

#include "garden/phrases/subject.h"

/* Whether two nouns could be the two ends of "touch" or "in the same row". */
bool could_be_pair(const nouns *group);

/* Says `said` of each noun; or if it is NULL, that each is there as its last modifier has it. */
void say_of_each(reading *read, const nouns *group, const predicate *said, stance how, list *parts);

const claim *say_of_pair(reading *read, const nouns *group, const predicate *said);

/* "A stone and a plant next to each other". Takes the modifier off them, if it is such. */
bool take_pairing(reading *read, nouns *group, predicate *said);
