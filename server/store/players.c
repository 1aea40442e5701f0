#include "store/players.h"

#include <stdio.h>

#include "store/sql.h"

/* Done here because PostgreSQL's lower() would follow its locale. */
static sql_value fold(const char *name, char folded[NAME_SIZE]) {
    snprintf(folded, NAME_SIZE, "%s", name);
    for (char *letter = folded; *letter; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
    return sql_text(folded);
}

store_status store_add_player(store *store, const char *name, const char *key_id, int64_t now) {
    static const sql_statement insert = {
        "INSERT INTO players (name, folded_name, key_id, idle_since) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT DO NOTHING"};
    char folded[NAME_SIZE];
    store_status status = sql_write_query(store, (sql_query){&insert,
                                                             {sql_text(name), fold(name, folded),
                                                              sql_text(key_id), sql_integer(now)}});
    return status == STORE_MISSING ? STORE_CONFLICT : status;
}

static void read_player(void *context, const sql_value *row) {
    store_player *player = context;
    player->number = row[0].integer;
    snprintf(player->name, sizeof player->name, "%s", row[1].text);
}

store_status store_find_player(store *store, const char *key_id, store_player *player) {
    static const sql_statement select = {"SELECT number, name FROM players WHERE key_id = $1"};
    return sql_read_query(store, (sql_query){&select, {sql_text(key_id)}, read_player, player});
}

store_status store_rekey_player(store *store, const char *name, const char *key_id) {
    static const sql_statement update = {"UPDATE players SET key_id = $2 WHERE folded_name = $1"};
    char folded[NAME_SIZE];
    return sql_write_query(store, (sql_query){&update, {fold(name, folded), sql_text(key_id)}});
}

store_status store_remove_player(store *store, const char *name) {
    static const sql_statement delete = {"DELETE FROM players WHERE folded_name = $1"};
    char folded[NAME_SIZE];
    return sql_write_query(store, (sql_query){&delete, {fold(name, folded)}});
}
