/* Deleting sessions: one by its id, or in batches. A transaction locks all of its sessions before
 * it touches what they are entered for. */
#include <stdio.h>
#include <string.h>

#include "store/tables/parts.h"

#define DOOMED                                                                                     \
    "SELECT number, id, is_parent, parent, "                                                       \
    "ending IS NULL AND coalesce(player, deadline) IS NOT NULL FROM sessions "

static void read_doomed(void *context, const sql_value *row) {
    store_removal *removal = context;
    struct removed_session *session = &removal->sessions[removal->count++];
    removal->cursor = row[0].integer;
    snprintf(session->id, sizeof session->id, "%s", row[1].text);
    session->is_parent = row[2].integer;
    snprintf(session->parent, sizeof session->parent, "%s", row[3].text);
    session->is_awaited = row[4].integer;
}

static void delete_doomed(sql_link *link, const store_removal *removal) {
    static const sql_statement delete = {"DELETE FROM sessions WHERE id = $1"};
    for (size_t i = 0; i < removal->count; i++) {
        const struct removed_session *session = &removal->sessions[i];
        if (session->is_awaited) {
            sessions_end(link, session->id, &(store_ending){"resigned", removal->now});
        }
        if (session->is_parent) {
            entries_clear_board(link, session->id);
        }
        sql_execute(link, &delete, sql_text(session->id));
    }
}

static const sql_statement lock_one = {DOOMED "WHERE id = $1", DOOMED "WHERE id = $1 FOR UPDATE"};

/* Deletes the sessions whose ids the removal has, and leaves in it those that were still there. */
static store_status delete_by_id(sql_link *link, void *context) {
    store_removal *removal = context;
    size_t wanted = removal->count;
    int64_t cursor = removal->cursor;
    removal->count = 0;
    for (size_t i = 0; i < wanted; i++) {
        char id[ID_SIZE];
        memcpy(id, removal->sessions[i].id, ID_SIZE);
        sql_select(link, &lock_one, read_doomed, removal, sql_text(id));
    }
    removal->cursor = cursor;
    delete_doomed(link, removal);
    return STORE_OK;
}

/* A player that has just had something of its own is not idle. */
static store_status delete_one(sql_link *link, void *context) {
    static const sql_statement find_player = {"SELECT player FROM sessions WHERE id = $1"};
    store_removal *removal = context;
    int64_t player = 0;
    sql_select(link, &find_player, sql_read_integer, &player, sql_text(removal->sessions[0].id));
    delete_by_id(link, removal);
    if (player) {
        players_touch(link, player, removal->now);
    }
    return removal->count ? STORE_OK : STORE_MISSING;
}

store_status store_delete_session(store *store, const char *id, int64_t now) {
    store_removal removal = {.now = now, .count = 1};
    snprintf(removal.sessions[0].id, ID_SIZE, "%s", id);
    return sql_write(store, delete_one, &removal);
}

store_status store_remove_sessions(store *store, store_removal *removal) {
    static const sql_statement of_player = {
        DOOMED "WHERE number > $1 AND player = $3 AND is_parent IS NULL ORDER BY number LIMIT $2"};
    static const sql_statement untouched = {
        DOOMED "WHERE number > $1 AND " LAST_MOVE " < $3 AND ($4 = '' OR kind = $4) "
               "AND (ending IS NOT NULL OR is_parent IS NULL) ORDER BY number LIMIT $2"};
    sql_query find = {
        &of_player,
        {sql_integer(removal->cursor), sql_integer(REMOVAL_BATCH), sql_integer(removal->player)},
        read_doomed,
        removal};
    if (!removal->player) {
        find.statement = &untouched;
        find.parameters[2] = sql_integer(removal->untouched_since);
        find.parameters[3] = sql_text(removal->kind ? removal->kind : "");
    }
    removal->count = 0;
    store_status status = sql_read_query(store, find);
    return status == STORE_OK ? sql_write(store, delete_by_id, removal) : status;
}

#define OLDEST                                                                                     \
    "number IN (SELECT number FROM sessions WHERE touched_at < $1 ORDER BY touched_at, number "    \
    "LIMIT $2)"
#define EXPIRED DOOMED "WHERE " OLDEST " AND " LAST_MOVE " < $1"

static store_status expire(sql_link *link, void *context) {
    /* One node does this at a time. Its lock on the batch lets it see every move in flight. */
    static const sql_statement take_turn =
        SQL_LOCK("SELECT 1 WHERE pg_try_advisory_xact_lock(" SQL_LOCK_TO_EXPIRE ")");
    static const sql_statement lock_batch =
        SQL_LOCK("SELECT 1 FROM sessions WHERE " OLDEST " ORDER BY number FOR UPDATE");
    /* Waiting for a row that has only just joined the batch would take its lock out of order. */
    static const sql_statement find = {EXPIRED, EXPIRED " FOR UPDATE SKIP LOCKED"};
    static const sql_statement reprieve = {"UPDATE sessions SET touched_at = " LAST_MOVE
                                           " WHERE " OLDEST " AND " LAST_MOVE " >= $1"};
    store_removal *removal = context;
    sql_value cutoff = sql_integer(removal->untouched_since);
    sql_value batch = sql_integer(REMOVAL_BATCH);
    removal->count = 0;
    if (!sql_execute(link, &take_turn, {0})) {
        return STORE_MISSING;
    }
    sql_execute(link, &lock_batch, cutoff, batch);
    int64_t rows = sql_select(link, &find, read_doomed, removal, cutoff, batch);
    rows += sql_execute(link, &reprieve, cutoff, batch);
    delete_doomed(link, removal);
    return rows || players_expire(link, removal->untouched_since, removal->now) ? STORE_OK
                                                                                : STORE_MISSING;
}

store_status store_expire(store *store, store_removal *removal) {
    return sql_write(store, expire, removal);
}
