#include "player/player.h"

#include <string.h>

bool player_read_name(const char *typed, char name[NAME_SIZE], problem *problem) {
    return line_read(typed, "name", MOST_NAME_CHARACTERS, name, problem) &&
           (*name || refuse_field(problem, "/name",
                                  "This name is blank. Give 1 to %d characters that can be seen.",
                                  MOST_NAME_CHARACTERS));
}

static bool check_change(store_status status, const char *name, problem *problem) {
    switch (status) {
    case STORE_OK:
        return true;
    case STORE_MISSING:
        return refuse(problem, 404, "not_found", "There is no player \"%s\" in this store.", name);
    case STORE_CONFLICT:
        problem_set(problem, 409, "name_taken",
                    "There is already a player \"%s\", in these or other capitals. Choose another "
                    "name.",
                    name);
        problem_point(problem, "/name");
        return false;
    default:
        return refuse_unavailable(problem);
    }
}

bool player_add(store *store, new_player *wanted, problem *problem) {
    char key_id[ID_SIZE];
    token_id(wanted->key, key_id);
    return (!wanted->typed_name || player_read_name(wanted->typed_name, wanted->name, problem)) &&
           check_change(
               store_add_player(store, wanted->name, key_id, store_now(store), wanted->creation),
               wanted->name, problem);
}

bool player_rename(store *store, store_player *player, const char *typed_name, problem *problem) {
    return player_read_name(typed_name, player->name, problem) &&
           check_change(store_rename_player(store, player->number, player->name), player->name,
                        problem);
}

static bool find_named(store *store, const char *typed_name, store_player *player,
                       problem *problem) {
    char name[NAME_SIZE];
    return player_read_name(typed_name, name, problem) &&
           check_change(store_find_player_named(store, name, player), name, problem);
}

bool player_rekey(store *store, const char *typed_name, const char *key, problem *problem) {
    char key_id[ID_SIZE];
    store_player player;
    token_id(key, key_id);
    return find_named(store, typed_name, &player, problem) &&
           check_change(store_rekey_player(store, player.number, key_id), player.name, problem);
}

bool player_remove(store *store, const char *typed_name, problem *problem) {
    store_player player;
    return find_named(store, typed_name, &player, problem) &&
           check_change(store_remove_player(store, player.number), player.name, problem);
}
