/* A player's form: its last few results on a board of ranked sessions.
 *
 * Every move of a ranked session stores its result as if it were abandoned there and then. However
 * the session ends, that result counts, so walking away gains nothing. The player's row on the
 * board is then written anew. Its `detail` has the sums `games`, `total` and `squares`, and the
 * sessions' `ids`, newest first. */
#pragma once

#include "store/tables/entries.h"

/* With fewer than these, a player's row is provisional, and comes after all that are not. */
enum { RESULTS_COUNTED = 5 };

typedef struct store_form {
    bool is_provisional;
    double mean;
    double margin; /* 1.96 standard errors. Rows are in order of mean + margin. */
} store_form;

store_form store_form_of(const json_t *detail);
