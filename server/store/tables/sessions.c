#include "store/tables/sessions.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "store/tables/parts.h"

store_session store_first_row(const char *kind, int64_t player, const store_entry *entry,
                              int64_t now, int64_t deadline) {
    entry_rule rule = entry ? entry->rule : ENTRY_NONE;
    store_session row = {
        .is_ranked = rule == ENTRY_RANKED,
        .player = player,
        .deadline = deadline,
        .created_at = now,
        .touched_at = deadline && rule != ENTRY_RANKED ? deadline : now,
    };
    snprintf(row.kind, sizeof row.kind, "%s", kind);
    snprintf(row.parent, sizeof row.parent, "%.*s", ID_SIZE - 1,
             rule == ENTRY_CONTEST ? entry->board : "");
    return row;
}

static bool is_entered(const store_new_session *session) {
    return session->entry && session->entry->rule != ENTRY_NONE;
}

#define INSERT_SESSION                                                                             \
    "INSERT INTO sessions (id, kind, header, created_at, reserved, player, summary, deadline, "    \
    "is_ranked, parent, touched_at, is_parent, status) "
#define ITS_VALUES "$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, nullif($13, 'active')"
#define INSERT_OWNED INSERT_SESSION "SELECT " ITS_VALUES " FROM players WHERE number = $6"

static store_status add_session(sql_link *link, void *context) {
    static const sql_statement insert = {INSERT_SESSION "VALUES (" ITS_VALUES ")"};
    static const sql_statement insert_owned = {INSERT_OWNED, INSERT_OWNED " FOR KEY SHARE"};
    const store_new_session *session = context;
    if (session->creation && creations_repeat(link, session->creation)) {
        return STORE_REPEATED;
    }
    if (session->client && !jobs_have_room(link, session)) {
        return STORE_FULL;
    }
    store_status status = is_entered(session) ? entries_open(link, session) : STORE_OK;
    if (status != STORE_OK) {
        return status;
    }
    store_session row = store_first_row(session->kind, session->player, session->entry,
                                        session->created_at, session->deadline);
    if (!sql_execute(link, session->player ? &insert_owned : &insert, sql_text(session->id),
                     sql_text(session->kind), sql_text(session->header),
                     sql_integer(session->created_at), sql_integer_or_null(session->reserved),
                     sql_integer_or_null(session->player), sql_text(session->summary),
                     sql_integer_or_null(session->deadline), sql_integer_or_null(row.is_ranked),
                     sql_text(*row.parent ? row.parent : NULL), sql_integer(row.touched_at),
                     sql_integer_or_null(session->is_parent), sql_text(session->status))) {
        return STORE_CONFLICT;
    }
    if (session->client) {
        jobs_enqueue(link, session);
    }
    if (session->creation) {
        creations_add(link, session->creation, session->id);
    }
    return STORE_OK;
}

store_status store_add_session(store *store, const store_new_session *session) {
    bool alone = !session->client && !is_entered(session) && !session->creation;
    return (alone ? sql_write_alone : sql_write)(store, add_session, (void *)session);
}

typedef struct session_reading {
    store_session *session;
    char **header;
} session_reading;

/* The columns that a session's row begins with. */
#define WHOSE "kind, parent, is_ranked, player"

static void read_whose(void *context, const sql_value *row) {
    store_session *session = context;
    snprintf(session->kind, sizeof session->kind, "%s", row[0].text);
    snprintf(session->parent, sizeof session->parent, "%s", row[1].text);
    session->is_ranked = row[2].integer;
    session->player = row[3].integer;
}

static void read_session_row(void *context, const sql_value *row) {
    session_reading *reading = context;
    *reading->session = (store_session){
        .deadline = row[4].integer,
        .created_at = row[5].integer,
        .touched_at = row[6].integer > row[7].integer ? row[6].integer : row[7].integer,
        .turn = row[8].integer,
        .chain = row[9].integer,
        .leased_until = row[10].integer,
        .progress = row[11].real,
        .is_struck = row[14].integer,
    };
    snprintf(reading->session->ended_by, sizeof reading->session->ended_by, "%s", row[13].text);
    read_whose(reading->session, row);
    if (reading->header) {
        *reading->header = copy_text(row[12].text);
    }
}

store_status store_read_session(store *store, const char *id, store_session *session,
                                char **header) {
    static const sql_statement select = {
        "SELECT " WHOSE ", deadline, created_at, touched_at, e.made_at, e.turn, "
        "       coalesce(e.chain, e.made_at), j.leased_until, j.progress, CASE WHEN $2 = 1 THEN "
        "header END, ended_by, "
        "       CASE WHEN parent IS NULL THEN FALSE "
        "            ELSE NOT EXISTS (SELECT 1 FROM entries WHERE id = s.id) END "
        "FROM sessions s "
        "LEFT JOIN events e ON e.session = s.number "
        "     AND e.turn = (SELECT max(turn) FROM events WHERE session = s.number) "
        "LEFT JOIN jobs j ON j.session = s.number "
        "WHERE s.id = $1"};
    session_reading reading = {session, header};
    return sql_read_query(store, (sql_query){&select,
                                             {sql_text(id), sql_integer(header != NULL)},
                                             read_session_row,
                                             &reading});
}

typedef struct ended {
    store_session row;
    bool is_parent;
} ended;

static void read_ended(void *context, const sql_value *row) {
    ended *session = context;
    read_whose(&session->row, row);
    session->is_parent = row[4].integer;
}

void sessions_end(sql_link *link, const char *id, const store_ending *ending) {
    static const sql_statement update = {
        "UPDATE sessions SET ending = $2, score = $3, reserved = NULL, "
        "ended_by = CASE WHEN deadline > $4 OR $2 <> 'resigned' THEN NULL "
        "                WHEN parent IS NOT NULL THEN coalesce(ended_by, 'contest_closed') "
        "                WHEN deadline IS NOT NULL THEN 'deadline' END "
        "WHERE id = $1 AND ending IS NULL RETURNING " WHOSE ", is_parent"};
    static const sql_statement lock_family =
        SQL_LOCK("SELECT 1 FROM sessions WHERE parent = $1 ORDER BY number FOR NO KEY UPDATE");
    /* With OR, PostgreSQL would need the bitmap scan that our connections turn off. */
    static const sql_statement end_family = {
        "UPDATE sessions SET deadline = CASE WHEN deadline < $2 THEN deadline ELSE $2 END, "
        "touched_at = $2 WHERE number IN (SELECT number FROM sessions WHERE id = $1 UNION ALL "
        "                                 SELECT number FROM sessions WHERE parent = $1)"};
    ended session = {0};
    const store_session *row = &session.row;
    if (!sql_select(link, &update, read_ended, &session, sql_text(id), sql_text(ending->status),
                    sql_text(ending->shown_score), sql_integer(ending->at))) {
        return;
    }
    if (session.is_parent) {
        sql_execute(link, &lock_family, sql_text(id));
        sql_execute(link, &end_family, sql_text(id), sql_integer(ending->at));
    }
    if (row->player && ending->is_counted) {
        players_count_game(link, row->player, row->kind, ending->status);
    }
    if (row->is_ranked) {
        form_add(link, id, row->player, ending);
    } else if (row->player || *row->parent) {
        entries_end(link, id, ending);
    }
    jobs_dequeue(link, id);
}

static void read_due(void *context, const sql_value *row) {
    store_due *due = context;
    *due = (store_due){row[1].integer, row[2].integer};
    sql_read_id(due->id, row);
}

store_status store_find_due(store *store, store_scope scope, int64_t until, store_due *due) {
    static const sql_statement select = {
        "SELECT id, deadline, number FROM sessions WHERE ending IS NULL "
        "AND deadline BETWEEN $5 AND $1 AND (deadline > $5 OR number > $6) "
        "AND ($2 = '' OR coalesce(parent, id) = $2) AND ($3 = 0 OR coalesce(player, 0) = $3) "
        "AND ($4 = 0 OR is_ranked IS NOT NULL) ORDER BY deadline, number LIMIT 1"};
    return sql_read_query(
        store, (sql_query){&select,
                           {sql_integer(until), sql_text(scope.parent ? scope.parent : ""),
                            sql_integer(scope.player), sql_integer(scope.ranked),
                            sql_integer(due->deadline), sql_integer(due->number)},
                           read_due,
                           due});
}

typedef struct adopted {
    char kind[KIND_SIZE];
    char ending[KIND_SIZE];
} adopted;

static void read_adopted(void *context, const sql_value *row) {
    adopted *session = context;
    snprintf(session->kind, sizeof session->kind, "%s", row[0].text);
    snprintf(session->ending, sizeof session->ending, "%s", row[1].text);
}

static store_status adopt(sql_link *link, void *context) {
    static const sql_statement update = {
        "UPDATE sessions SET player = $2, summary = $3, ending = coalesce(ending, $4), "
        "score = coalesce(score, $5) WHERE id = $1 AND NOT EXISTS "
        "(SELECT 1 FROM players WHERE number = sessions.player) RETURNING kind, ending"};
    static const sql_statement lock =
        SQL_LOCK("SELECT 1 FROM sessions WHERE id = $1 FOR NO KEY UPDATE");
    static const sql_statement find_player = {"SELECT player FROM sessions WHERE id = $1"};
    const store_adoption *adoption = context;
    sql_value id = sql_text(adoption->id);
    adopted session = {0};
    sql_execute(link, &lock, id);
    if (!players_touch(link, adoption->player, adoption->ending.at)) {
        return STORE_REPEATED;
    }
    if (sql_select(link, &update, read_adopted, &session, id, sql_integer(adoption->player),
                   sql_text(adoption->summary), sql_text(adoption->ending.status),
                   sql_text(adoption->ending.shown_score))) {
        entries_adopt(link, adoption->id, adoption->player);
        if (*session.ending && adoption->ending.is_counted) {
            players_count_game(link, adoption->player, session.kind, session.ending);
        }
        return STORE_OK;
    }
    int64_t player = 0;
    if (!sql_select(link, &find_player, sql_read_integer, &player, id)) {
        return STORE_MISSING;
    }
    return player == adoption->player ? STORE_OK : STORE_CONFLICT;
}

store_status store_adopt(store *store, const store_adoption *adoption) {
    return sql_write(store, adopt, (void *)adoption);
}

static void read_item(void *context, const sql_value *row) {
    const store_list *list = context;
    store_item item = {row[0].integer,
                       row[1].text,
                       row[2].text,
                       row[3].text,
                       row[4].integer,
                       row[5].integer,
                       row[6].text,
                       row[7].text,
                       row[8].text,
                       row[9].text,
                       row[10].integer != list->player};
    list->read(list->context, &item);
}

#define STATUS                                                                                     \
    "coalesce(ending, (SELECT 'running' FROM jobs "                                                \
    "                  WHERE session = sessions.number AND leased_until >= $6), status, 'active')"
#define ITEMS(source)                                                                              \
    "SELECT * FROM (SELECT number, id, kind, " STATUS " AS shown_status, "                         \
    "       (SELECT max(turn) FROM events WHERE session = sessions.number) AS turn, "              \
    "       created_at, summary, score, parent, CASE WHEN ending IS NOT NULL THEN ended_by END "   \
    "AS ended_by, player "                                                                         \
    "FROM sessions WHERE " source " AND number < $4 "                                              \
    "AND (kind = $2 OR $2 = '' AND is_parent IS NULL) AND ($3 = '' OR " STATUS " = $3) "           \
    "AND (touched_at > $7 OR " LAST_MOVE " > $7) ORDER BY number DESC LIMIT $5) items "
#define AS_GUEST "number IN (SELECT session FROM seats WHERE player = $1)"

store_status store_list_sessions(store *store, const store_list *list) {
    static const sql_statement by_player = {
        ITEMS("player = $1") "UNION " ITEMS(AS_GUEST) "ORDER BY number DESC LIMIT $5"};
    static const sql_statement by_id = {ITEMS("id = $1")};
    return sql_read_query(store,
                          (sql_query){*list->id ? &by_id : &by_player,
                                      {*list->id ? sql_text(list->id) : sql_integer(list->player),
                                       sql_text(list->kind), sql_text(list->status),
                                       sql_integer(list->before), sql_integer(list->limit),
                                       sql_integer(list->now), sql_integer(list->touched_since)},
                                      read_item,
                                      (void *)list});
}

store_status store_reserved_bytes(store *store, int64_t made_since, int64_t *bytes) {
    static const sql_statement sum = {"SELECT CAST(sum(reserved) AS BIGINT) FROM sessions "
                                      "WHERE reserved IS NOT NULL AND created_at > $1"};
    return sql_read_query(store,
                          (sql_query){&sum, {sql_integer(made_since)}, sql_read_integer, bytes});
}

store_status store_last_creation(store *store, int64_t *time) {
    static const sql_statement last = {
        "SELECT created_at FROM sessions ORDER BY number DESC LIMIT 1"};
    return sql_read_query(store, (sql_query){&last, {{0}}, sql_read_integer, time});
}

store_status store_count_untouched(store *store, int64_t since, int64_t *count) {
    static const sql_statement select = {
        "SELECT count(*) FROM sessions WHERE touched_at < $1 AND " LAST_MOVE " < $1"};
    return sql_read_query(store,
                          (sql_query){&select, {sql_integer(since)}, sql_read_integer, count});
}
