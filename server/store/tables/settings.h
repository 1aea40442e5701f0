/* What a store remembers beside its games, by name. */
#pragma once

#include "store/store.h"

/* A text that never changes, for the caller to free. If there is none yet, it is given `initial`.
 */
store_status store_setting(store *store, const char *name, const char *initial, char **value);

/* JSON that may change. Unless the status is STORE_OK, `*value` is NULL. */
store_status store_read_setting(store *store, const char *name, json_t **value);

/* Takes the reference to `value`. */
store_status store_write_setting(store *store, const char *name, json_t *value);
