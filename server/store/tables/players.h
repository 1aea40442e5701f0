/* Players in the store. Names are matched as unicode_fold() leaves them, and only a key's hash, its
 * `key_id`, is kept. A player may have no name, which is then empty.
 *
 * `changed` is an object, to which is added the id of each session or contest that may now look
 * different. */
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

/* STORE_CONFLICT if several old names match, and none exactly. */
store_status store_find_player_named(store *store, const char *name, store_player *player);

/* Replaces all of its keys. */
store_status store_rekey_player(store *store, int64_t player, const char *key_id);

/* STORE_CONFLICT if the name is another's. Entries under its own name follow, where they can. */
store_status store_rename_player(store *store, int64_t player, const char *name, json_t *changed);

/* Gives one player all that another has, its keys too. STORE_MISSING if either has gone, and
 * STORE_CONFLICT if the other keeps making sessions too fast for it. */
store_status store_merge_players(store *store, int64_t kept, int64_t other, int64_t now,
                                 json_t *changed);

/* Deletes a player with its sessions, seats and rows. Contests that it hosts stay. */
store_status store_erase_player(store *store, int64_t player, int64_t now, json_t *changed);

/* Finishes the migration to format 3, whose SQL cannot fold names. False if the store fails. */
bool store_refold_names(store *store);

typedef struct store_tally {
    int64_t played;
    int64_t won;
} store_tally;

/* Of the player's games of one kind that have ended. */
store_status store_read_tally(store *store, int64_t player, const char *kind, store_tally *tally);
