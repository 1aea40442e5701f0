/* The rows of a board, as JSON. */
#pragma once

#include "session/host.h"

/* Reads a page, of which the caller fills in only which rows it wants, and gives a list of
 * {"rank", "name", "id", "status", "turn", "score"}. A row's detail adds to these, as do
 * `best_rank`, `worst_rank` and `same_as` where it has them. */
json_t *standings_read(store *store, store_page *page, problem *problem);
