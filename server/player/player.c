#include "player/player.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

static bool tidy_name(const char *typed, char name[NAME_SIZE], problem *problem) {
    return line_read(typed, "name", MOST_NAME_CHARACTERS, name, problem) &&
           (*name || refuse_field(problem, "/name",
                                  "This name is blank. Give 1 to %d characters that can be seen.",
                                  MOST_NAME_CHARACTERS));
}

/* "house", alone or as the first word, which "the" may come before. */
static bool is_the_houses(const char *folded) {
    static const char punctuation[] = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    folded += strspn(folded, punctuation);
    folded += strncmp(folded, "the ", strlen("the ")) == 0 ? strlen("the ") : 0;
    return strncmp(folded, "house", strlen("house")) == 0 &&
           strchr(punctuation, folded[strlen("house")]);
}

static const char *find_pretence(const char *name) {
    char *folded = unicode_fold(name);
    bool is_reserved = is_the_houses(folded) || strcmp(folded, ERASED_NAME) == 0;
    free(folded);
    if (is_reserved) {
        return "That name could be taken for one that the server gives. Choose another.";
    }
    if (unicode_mixes_scripts(name)) {
        return "A word of this name mixes two alphabets, such as Latin and Cyrillic, whose letters "
               "can look alike. Write each word in one.";
    }
    return unicode_piles_accents(name)
               ? "A letter of this name has too many accents. Take some off."
               : NULL;
}

bool player_read_own_name(const store_player *player, const char *typed, char name[NAME_SIZE],
                          problem *problem) {
    if (!tidy_name(typed, name, problem)) {
        return false;
    }
    const char *pretence = strcmp(name, player->name) == 0 ? NULL : find_pretence(name);
    return !pretence || refuse_field(problem, "/name", "%s", pretence);
}

bool player_read_name(const char *typed, char name[NAME_SIZE], problem *problem) {
    return player_read_own_name(&(store_player){0}, typed, name, problem);
}

bool player_names_match(const char *first, const char *second) {
    char *folded[] = {unicode_fold(first), unicode_fold(second)};
    bool match = strcmp(folded[0], folded[1]) == 0;
    free(folded[0]);
    free(folded[1]);
    return match;
}

static bool check_change(store_status status, problem *problem) {
    if (status == STORE_UNAVAILABLE) {
        return refuse_unavailable(problem);
    }
    return status == STORE_OK ||
           refuse(problem, 409, "conflict",
                  "Another request has just changed this player. Send this one again.");
}

static bool check_naming(store_status status, const char *name, problem *problem) {
    if (status != STORE_CONFLICT) {
        return check_change(status, problem);
    }
    problem_set(problem, 409, "name_taken",
                "There is already a player \"%s\", or one whose name looks the same. Choose "
                "another name.",
                name);
    problem_point(problem, "/name");
    return false;
}

bool player_add(store *store, new_player *wanted, problem *problem) {
    char key_id[ID_SIZE];
    token_id(wanted->key, key_id);
    return (!wanted->typed_name || player_read_name(wanted->typed_name, wanted->name, problem)) &&
           check_naming(
               store_add_player(store, wanted->name, key_id, store_now(store), wanted->creation),
               wanted->name, problem);
}

bool player_rename(store *store, store_player *player, const char *typed_name, json_t *changed,
                   problem *problem) {
    char name[NAME_SIZE];
    if (!player_read_own_name(player, typed_name, name, problem)) {
        return false;
    }
    store_status status = strcmp(name, player->name) == 0
                              ? STORE_OK
                              : store_rename_player(store, player->number, name, changed);
    memcpy(player->name, name, NAME_SIZE);
    return check_naming(status, name, problem);
}

bool player_merge(store *store, store_player *player, const char *key, json_t *changed,
                  problem *problem) {
    char key_id[ID_SIZE];
    store_player other;
    store_status status =
        token_id(key, key_id) ? store_find_player(store, key_id, &other) : STORE_MISSING;
    if (status == STORE_MISSING) {
        problem_set(problem, 404, "not_found",
                    "No player has this key. A key is 64 hex digits, and it may have been "
                    "replaced, or have expired.");
        problem_point(problem, "/key");
        return false;
    }
    if (status != STORE_OK) {
        return refuse_unavailable(problem);
    }
    status = store_merge_players(store, player->number, other.number, store_now(store), changed);
    return check_change(status == STORE_OK ? store_find_player(store, key_id, player) : status,
                        problem);
}

bool player_erase(store *store, const store_player *player, json_t *changed, problem *problem) {
    return check_change(store_erase_player(store, player->number, store_now(store), changed),
                        problem);
}

bool player_find(store *store, const char *typed_name, store_player *player, problem *problem) {
    char name[NAME_SIZE];
    if (!tidy_name(typed_name, name, problem)) {
        return false;
    }
    switch (store_find_player_named(store, name, player)) {
    case STORE_OK:
        return true;
    case STORE_MISSING:
        return refuse(problem, 404, "not_found", "There is no player \"%s\" in this store.", name);
    case STORE_CONFLICT:
        return refuse(problem, 409, "conflict",
                      "Several players' names look like \"%s\". Give one exactly, such as \"%s\".",
                      name, player->name);
    default:
        return refuse_unavailable(problem);
    }
}

bool player_rekey(store *store, const store_player *player, const char *key, problem *problem) {
    char key_id[ID_SIZE];
    token_id(key, key_id);
    return check_change(store_rekey_player(store, player->number, key_id), problem);
}
