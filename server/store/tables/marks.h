/* What the house scores on a board, where that takes long to work out. It goes with the board. */
#pragma once

#include <jansson.h>

#include "store/store.h"

/* Sets `marks` to a new reference, or to NULL with STORE_MISSING. */
store_status store_read_marks(store *store, const char *board, json_t **marks);

/* A board keeps the first marks that it is given. */
store_status store_write_marks(store *store, const char *board, const json_t *marks);

/* Sees the first row of each board that has marks, and a name from `first` up to `end`. The last
 * name comes first. */
typedef void store_leader_reader(void *context, const char *board, const char *name, int64_t score);
store_status store_read_leaders(store *store, const char *first, const char *end,
                                store_leader_reader *read, void *context);
