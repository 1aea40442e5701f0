/* Players, who own sessions and have rows on boards. The daemon and `parlor player` share this.
 *
 * A name is taken as it was typed, and tidied here. A key is a token: only its hash is stored. */
#pragma once

#include "base/token.h"
#include "store/tables/players.h"

/* Refuses a name that is blank, or is made to pass for another's or for the house's. */
bool player_read_name(const char *typed, char name[NAME_SIZE], problem *problem);

/* Whether a reader would take two names for the same. */
bool player_names_match(const char *first, const char *second);

typedef struct new_player {
    const char *typed_name; /* or NULL for none */
    const char *key;
    const store_creation *creation; /* or NULL */
    char name[NAME_SIZE];           /* set to the tidied name */
} new_player;

bool player_add(store *store, new_player *wanted, problem *problem);
bool player_rename(store *store, store_player *player, const char *typed_name, problem *problem);

/* The old key stops working at once. */
bool player_rekey(store *store, const char *typed_name, const char *key, problem *problem);

/* Its sessions stay. */
bool player_remove(store *store, const char *typed_name, problem *problem);
