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

bool player_read_name(const char *typed, char name[NAME_SIZE], problem *problem) {
    if (!tidy_name(typed, name, problem)) {
        return false;
    }
    const char *pretence = find_pretence(name);
    return !pretence || refuse_field(problem, "/name", "%s", pretence);
}

bool player_names_match(const char *first, const char *second) {
    char *folded[] = {unicode_fold(first), unicode_fold(second)};
    bool match = strcmp(folded[0], folded[1]) == 0;
    free(folded[0]);
    free(folded[1]);
    return match;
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
    return tidy_name(typed_name, name, problem) &&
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
