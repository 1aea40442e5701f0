/* Players, who own ranked sessions. The daemon and `parlor player` share this.
 *
 * A name is taken as it was typed, and tidied here. A key is a token: only its hash is stored. */
#pragma once

#include "session/token.h"
#include "store/players.h"

typedef struct player_key {
    char name[NAME_SIZE];
    char key[HEX32_SIZE];
} player_key;

bool player_add(store *store, const char *name, player_key *issued, problem *problem);

/* The old key stops working at once. */
bool player_rekey(store *store, const char *name, player_key *issued, problem *problem);

bool player_remove(store *store, const char *name, problem *problem);

/* Refuses as `unauthorized` a key that is NULL or nobody's. */
bool player_identify(store *store, const char *key, store_player *player, problem *problem);
