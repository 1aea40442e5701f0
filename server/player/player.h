/* Players, who own sessions and have rows on boards. The daemon and `parlor player` share this.
 *
 * A name is taken as it was typed, and tidied here. A key is a token: only its hash is stored. */
#pragma once

#include "base/token.h"
#include "store/tables/players.h"

/* Refuses a name that is blank, or is made to pass for another's or for the house's. */
bool player_read_name(const char *typed, char name[NAME_SIZE], problem *problem);

/* The same, but a player's own name passes, even if it is from before those rules. */
bool player_read_own_name(const store_player *player, const char *typed, char name[NAME_SIZE],
                          problem *problem);

/* Whether a reader would take two names for the same. */
bool player_names_match(const char *first, const char *second);

typedef struct new_player {
    const char *typed_name; /* or NULL for none */
    const char *key;
    const store_creation *creation; /* or NULL */
    char name[NAME_SIZE];           /* set to the tidied name */
} new_player;

bool player_add(store *store, new_player *wanted, problem *problem);

/* These three add to `changed` what should be announced, even if they fail: see players.h. */
bool player_rename(store *store, store_player *player, const char *typed_name, json_t *changed,
                   problem *problem);

/* Makes the player of `key` one with this one, whose name it brings up to date. */
bool player_merge(store *store, store_player *player, const char *key, json_t *changed,
                  problem *problem);

/* Its sessions, seats and rows go too. Contests that it hosts stay. */
bool player_erase(store *store, const store_player *player, json_t *changed, problem *problem);

bool player_find(store *store, const char *typed_name, store_player *player, problem *problem);

/* All of its old keys stop working at once. */
bool player_rekey(store *store, const store_player *player, const char *key, problem *problem);
