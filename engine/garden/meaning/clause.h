/* What one clause means. */
#pragma once

#include "garden/phrases/list.h"

/* Gives it as a list, since "there is a stone or a plant" may be joined in with what is round it.
 * With `is_denied`, a "not" stood before it. */
void mean_clause(reading *read, phrase *said, bool is_denied, list *parts);
