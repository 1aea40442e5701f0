#include "store/tables/creations.h"

#include <stdio.h>

#include "store/tables/parts.h"

static const sql_statement find = {"SELECT request, salt FROM creations WHERE fingerprint = $1"};

static void read_creation(void *context, const sql_value *row) {
    store_creation *creation = context;
    snprintf(creation->request, sizeof creation->request, "%s", row[0].text);
    snprintf(creation->salt, sizeof creation->salt, "%s", row[1].text);
}

store_status store_find_creation(store *store, store_creation *creation) {
    return sql_read_query(
        store, (sql_query){&find, {sql_text(creation->fingerprint)}, read_creation, creation});
}

store_status store_forget_creation(store *store, const store_creation *creation) {
    static const sql_statement delete = {
        "DELETE FROM creations WHERE fingerprint = $1 AND salt = $2"};
    return sql_write_query(
        store, (sql_query){&delete, {sql_text(creation->fingerprint), sql_text(creation->salt)}});
}

bool creations_repeat(sql_link *link, const store_creation *creation) {
    static const sql_statement take_turn =
        SQL_LOCK("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))");
    sql_execute(link, &take_turn, sql_text(creation->fingerprint));
    return sql_execute(link, &find, sql_text(creation->fingerprint));
}

void creations_add(sql_link *link, const store_creation *creation, const char *id) {
    static const sql_statement insert = {
        "INSERT INTO creations (session, player, seat, fingerprint, request, salt) "
        "VALUES (" SESSION_WITH_ID ", (SELECT number FROM players WHERE key_id = $1), "
        "        (SELECT number FROM seats WHERE id = $1), $2, $3, $4)"};
    sql_execute(link, &insert, sql_text(id), sql_text(creation->fingerprint),
                sql_text(creation->request), sql_text(creation->salt));
}
