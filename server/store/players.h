/* Players in the store. Names are matched whatever their ASCII case, and only a key's hash, its
 * `key_id`, is kept. */
#pragma once

#include "store/store.h"

enum { MOST_NAME_CHARACTERS = 40, NAME_SIZE = 4 * MOST_NAME_CHARACTERS + 1 };

typedef struct store_player {
    int64_t number; /* never used again */
    char name[NAME_SIZE];
} store_player;

/* STORE_CONFLICT if the name is taken. */
store_status store_add_player(store *store, const char *name, const char *key_id, int64_t now);
store_status store_find_player(store *store, const char *key_id, store_player *player);
store_status store_rekey_player(store *store, const char *name, const char *key_id);

/* The player's results and standings go too. */
store_status store_remove_player(store *store, const char *name);
