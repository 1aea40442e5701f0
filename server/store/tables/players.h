/* Players in the store. Names are matched whatever their ASCII case, and only a key's hash, its
 * `key_id`, is kept. A player may have no name, which is then empty. */
#pragma once

#include "base/line.h"
#include "store/tables/creations.h"

enum { MOST_NAME_CHARACTERS = 40, NAME_SIZE = LINE_SIZE(MOST_NAME_CHARACTERS) };

/* What is shown where an erased player's name has to leave a gap. */
#define ERASED_NAME "(deleted)"

typedef struct store_player {
    int64_t number; /* never used again */
    char name[NAME_SIZE];
} store_player;

/* STORE_CONFLICT if the name is taken, or `creation`, which may be NULL, is a repeat. */
store_status store_add_player(store *store, const char *name, const char *key_id, int64_t now,
                              const store_creation *creation);
store_status store_find_player(store *store, const char *key_id, store_player *player);
store_status store_find_player_named(store *store, const char *name, store_player *player);
store_status store_rekey_player(store *store, int64_t player, const char *key_id);

/* STORE_CONFLICT if the name is another's. */
store_status store_rename_player(store *store, int64_t player, const char *name);

/* The player's rows on boards go too, and its sessions stay. */
store_status store_remove_player(store *store, int64_t player);

typedef struct store_tally {
    int64_t played;
    int64_t won;
} store_tally;

/* Of the player's games of one kind that have ended. */
store_status store_read_tally(store *store, int64_t player, const char *kind, store_tally *tally);
