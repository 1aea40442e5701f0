/* What a whole text means: its clauses, and the words that join and frame them. */
#pragma once

#include "garden/phrases/reading.h"

/* If the claim is unsayable, the reading's `fault` is the clause that made it so. */
const claim *mean_text(reading *read, phrase *said);
