/* Clauses about what fills a place: "the top row is empty", "two corners are water". */
#pragma once

#include "garden/phrases/reading.h"

const claim *mean_area_is(reading *read, phrase *said);
