#include "session/player.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "common/buffer.h"
#include "common/utf8.h"

/* No name that composes into the most characters allowed is typed in more bytes than this. */
enum { MOST_TYPED_BYTES = 4 * NAME_SIZE };

/* Copies the text with a plain space for each that has width, and without those that have none. */
static bool add_printable(buffer *out, const char *text, size_t length, problem *problem) {
    bool visible = false;
    for (const char *at = text; at < text + length;) {
        const char *start = at;
        uint32_t point = utf8_next(&at);
        if (point == UTF8_INVALID) {
            return refuse_field(problem, "/name", "A name must be in UTF-8, and this one is not.");
        }
        if (unicode_is_printable(point)) {
            bool space = utf8_is_space(point);
            buffer_add_bytes(out, space ? " " : start, space ? 1 : (size_t)(at - start));
            visible |= unicode_is_visible(point);
        } else if (!utf8_is_zero_width_space(point)) {
            return refuse_field(problem, "/name",
                                "A name is one line of printable characters, and this one holds "
                                "U+%04X. Take that out.",
                                (unsigned)point);
        }
    }
    return visible || refuse_field(problem, "/name",
                                   "This name is blank. Give 1 to %d characters that can be seen.",
                                   MOST_NAME_CHARACTERS);
}

static bool refuse_long(problem *problem) {
    return refuse_field(problem, "/name", "A name has at most %d characters. Shorten this one.",
                        MOST_NAME_CHARACTERS);
}

static bool read_name(const char *typed, char name[NAME_SIZE], problem *problem) {
    size_t length = utf8_trim(&typed);
    if (length > MOST_TYPED_BYTES) {
        return refuse_long(problem);
    }
    buffer printable = {0};
    bool sound = add_printable(&printable, typed, length, problem);
    if (sound) {
        char *composed = unicode_compose(must_have(printable.text));
        length = strlen(composed);
        sound = utf8_count(composed, length) <= MOST_NAME_CHARACTERS || refuse_long(problem);
        if (sound) {
            memcpy(name, composed, length + 1);
        }
        free(composed);
    }
    buffer_free(&printable);
    return sound;
}

static bool issue_key(const char *name, player_key *issued, char key_id[ID_SIZE],
                      problem *problem) {
    token_draw(issued->key);
    token_id(issued->key, key_id);
    return read_name(name, issued->name, problem);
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

bool player_add(store *store, const char *name, player_key *issued, problem *problem) {
    char key_id[ID_SIZE];
    return issue_key(name, issued, key_id, problem) &&
           check_change(store_add_player(store, issued->name, key_id, store_now(store)),
                        issued->name, problem);
}

bool player_rekey(store *store, const char *name, player_key *issued, problem *problem) {
    char key_id[ID_SIZE];
    return issue_key(name, issued, key_id, problem) &&
           check_change(store_rekey_player(store, issued->name, key_id), issued->name, problem);
}

bool player_remove(store *store, const char *name, problem *problem) {
    char tidied[NAME_SIZE];
    return read_name(name, tidied, problem) &&
           check_change(store_remove_player(store, tidied), tidied, problem);
}

bool player_identify(store *store, const char *key, store_player *player, problem *problem) {
    char key_id[ID_SIZE];
    store_status status =
        token_id(key, key_id) ? store_find_player(store, key_id, player) : STORE_MISSING;
    if (status == STORE_MISSING) {
        return refuse(problem, 401, "unauthorized",
                      "%s Send the `key` that came from POST /v1/players, in the header "
                      "`Authorization: Bearer KEY`.",
                      key ? "This key is no player's: it may have been replaced, or have expired."
                          : "Ranked play needs a player's key.");
    }
    return status == STORE_OK || refuse_unavailable(problem);
}
