#include "store/tables/players.h"

#include <stdio.h>
#include <string.h>

#include "store/tables/parts.h"

typedef struct naming {
    const char *name;
    int64_t player;
    const char *key_id;
    int64_t now;
    const store_creation *creation;
    json_t *changed;
} naming;

static bool is_name_free(sql_link *link, sql_value folded, int64_t player) {
    names_lock(link, folded);
    return !names_is_anothers(link, folded, player);
}

static store_status add_player(sql_link *link, void *context) {
    static const sql_statement insert = {
        "INSERT INTO players (name, folded_name, key_id, idle_since) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT DO NOTHING"};
    const naming *new = context;
    char folded[NAME_SIZE];
    names_fold(new->name, folded);
    if (!*new->name) {
        /* The column is unique, and no name begins with a space. */
        snprintf(folded, sizeof folded, " %s", new->key_id);
    }
    if ((new->creation &&creations_repeat(link, new->creation)) ||
        !is_name_free(link, sql_text(folded), 0) ||
        !sql_execute(link, &insert, sql_text(new->name), sql_text(folded), sql_text(new->key_id),
                     sql_integer(new->now))) {
        return STORE_CONFLICT;
    }
    if (new->creation) {
        creations_add(link, new->creation, new->key_id);
    }
    return STORE_OK;
}

store_status store_add_player(store *store, const char *name, const char *key_id, int64_t now,
                              const store_creation *creation) {
    return sql_write(store, add_player, &(naming){name, 0, key_id, now, creation});
}

static void read_player(void *context, const sql_value *row) {
    store_player *player = context;
    player->number = row[0].integer;
    snprintf(player->name, sizeof player->name, "%s", row[1].text);
}

store_status store_find_player(store *store, const char *key_id, store_player *player) {
    static const sql_statement select = {
        "SELECT number, name FROM players WHERE key_id = $1 UNION ALL SELECT number, name "
        "FROM merged_keys JOIN players ON number = player WHERE merged_keys.key_id = $1 LIMIT 1"};
    return sql_read_query(store, (sql_query){&select, {sql_text(key_id)}, read_player, player});
}

typedef struct search {
    const char *name;
    store_player *found;
} search;

static store_status find_named(sql_link *link, void *context) {
    /* An exact match is read last. */
    static const sql_statement select = {"SELECT number, name FROM players WHERE " IS_NAMED
                                         " ORDER BY name = $2"};
    const search *search = context;
    char folded[NAME_SIZE];
    int64_t count = sql_select(link, &select, read_player, search->found,
                               names_fold(search->name, folded), sql_text(search->name));
    if (count > 1 && strcmp(search->found->name, search->name) != 0) {
        return STORE_CONFLICT;
    }
    return count ? STORE_OK : STORE_MISSING;
}

store_status store_find_player_named(store *store, const char *name, store_player *player) {
    return sql_read(store, find_named, &(search){name, player});
}

static store_status rekey_player(sql_link *link, void *context) {
    static const sql_statement update = {"UPDATE players SET key_id = $2 WHERE number = $1"};
    static const sql_statement delete = {"DELETE FROM merged_keys WHERE player = $1"};
    const naming *new = context;
    bool found = sql_execute(link, &update, sql_integer(new->player), sql_text(new->key_id));
    sql_execute(link, &delete, sql_integer(new->player));
    return found ? STORE_OK : STORE_MISSING;
}

store_status store_rekey_player(store *store, int64_t player, const char *key_id) {
    return sql_write(store, rekey_player, &(naming){NULL, player, key_id});
}

static store_status rename_player(sql_link *link, void *context) {
    static const sql_statement update = {
        "UPDATE players SET name = $2, folded_name = $3 WHERE number = $1"};
    const naming *new = context;
    char folded[NAME_SIZE];
    if (!is_name_free(link, names_fold(new->name, folded), new->player)) {
        return STORE_CONFLICT;
    }
    if (!sql_execute(link, &update, sql_integer(new->player), sql_text(new->name),
                     sql_text(folded))) {
        return STORE_MISSING;
    }
    names_follow(link, new->player, new->name, new->changed);
    return STORE_OK;
}

store_status store_rename_player(store *store, int64_t player, const char *name, json_t *changed) {
    return sql_write(store, rename_player, &(naming){name, player, .changed = changed});
}

bool players_touch(sql_link *link, int64_t player, int64_t now) {
    static const sql_statement update = {
        "UPDATE players SET idle_since = CASE WHEN idle_since < $2 THEN $2 ELSE idle_since END "
        "WHERE number = $1"};
    return sql_execute(link, &update, sql_integer(player), sql_integer(now));
}

bool players_keep_for_ever(sql_link *link, int64_t player) {
    static const sql_statement update = {"UPDATE players SET idle_since = NULL WHERE number = $1"};
    return sql_execute(link, &update, sql_integer(player));
}

void players_count_game(sql_link *link, int64_t player, const char *kind, const char *ending) {
    static const sql_statement count = {
        "INSERT INTO tallies (player, kind, played, won) VALUES ($1, $2, 1, $3) "
        "ON CONFLICT (player, kind) "
        "DO UPDATE SET played = tallies.played + 1, won = tallies.won + $3"};
    if (players_keep_for_ever(link, player)) {
        sql_execute(link, &count, sql_integer(player), sql_text(kind),
                    sql_integer(strcmp(ending, "won") == 0));
    }
}

static void read_tally(void *context, const sql_value *row) {
    *(store_tally *)context = (store_tally){row[0].integer, row[1].integer};
}

store_status store_read_tally(store *store, int64_t player, const char *kind, store_tally *tally) {
    static const sql_statement select = {
        "SELECT played, won FROM tallies WHERE player = $1 AND kind = $2"};
    *tally = (store_tally){0};
    store_status status = sql_read_query(
        store, (sql_query){&select, {sql_integer(player), sql_text(kind)}, read_tally, tally});
    return status == STORE_MISSING ? STORE_OK : status;
}

#define IDLEST                                                                                     \
    "(SELECT number FROM players WHERE idle_since < $1 ORDER BY idle_since, number LIMIT 200)"
#define HAS_ANYTHING                                                                               \
    "(EXISTS (SELECT 1 FROM sessions WHERE player = players.number) "                              \
    "OR EXISTS (SELECT 1 FROM entries WHERE player = players.number) "                             \
    "OR EXISTS (SELECT 1 FROM seats WHERE player = players.number))"

int64_t players_expire(sql_link *link, int64_t cutoff, int64_t now) {
    static const sql_statement delete = {
        "DELETE FROM players WHERE idle_since < $1 AND number IN " IDLEST " AND NOT " HAS_ANYTHING};
    static const sql_statement reprieve = {
        "UPDATE players SET idle_since = $2 WHERE idle_since < $1 AND number IN " IDLEST
        " AND " HAS_ANYTHING};
    int64_t rows = sql_execute(link, &delete, sql_integer(cutoff));
    return rows + sql_execute(link, &reprieve, sql_integer(cutoff), sql_integer(now));
}
