/* Clauses about what there is: "no water", "the top row has a stone or a plant". */
#pragma once

#include "garden/phrases/list.h"

/* As mean_clause(), for a FRAGMENT or an EXISTENCE. */
void mean_existence(reading *read, phrase *said, bool is_denied, list *parts);

/* Whether the phrase is a list of nouns, and not some other contents. */
bool is_nouns(const phrase *contents);
