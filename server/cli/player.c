#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "player/player.h"

/* A server that runs beside this learns of the changes from the store. */
static bool erase(store *store, const store_player *player, problem *problem) {
    json_t *changed = json_object();
    bool erased = player_erase(store, player, changed, problem);
    json_decref(changed);
    return erased;
}

static bool change(store *store, const char *action, const char *name, problem *problem) {
    store_player player;
    bool adding = strcmp(action, "add") == 0;
    if (!adding && !player_find(store, name, &player, problem)) {
        return false;
    }
    if (strcmp(action, "remove") == 0) {
        return erase(store, &player, problem);
    }
    char key[HEX32_SIZE];
    token_draw(key);
    bool done = adding ? player_add(store, &(new_player){name, key}, problem)
                       : player_rekey(store, &player, key, problem);
    if (done) {
        puts(key);
    }
    return done;
}

static int run(char **words) {
    const char *location;
    const option options[] = {option_for_store(&location), {0}};
    options_read(&player_command, options, words, 2);
    const char *action = words[0];
    if (strcmp(action, "add") != 0 && strcmp(action, "rekey") != 0 &&
        strcmp(action, "remove") != 0) {
        return complain(EXIT_USAGE, "`parlor player` can add, rekey or remove, but not \"%s\".",
                        action);
    }
    store *store = open_store_or_complain(location);
    if (!store) {
        return EXIT_FAILURE;
    }
    problem failure = {0};
    int status = change(store, action, words[1], &failure)
                     ? EXIT_SUCCESS
                     : complain(EXIT_FAILURE, "%s", failure.detail);
    store_close(store);
    problem_clear(&failure);
    return status;
}

const command player_command = {
    "player", "add|rekey|remove NAME [--store WHERE]",
    "Add a player, replace its keys, or erase it with its games; prints the key", run};
