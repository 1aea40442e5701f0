#include "store/sessions.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "store/parts.h"

store_session store_first_row(const char *kind, int64_t player, const store_entry *entry,
                              int64_t now, int64_t deadline) {
    entry_rule rule = entry ? entry->rule : ENTRY_NONE;
    store_session row = {
        .is_ranked = rule == ENTRY_RANKED,
        .awaits_ending = true,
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

static store_status add_session(sql_link *link, void *context) {
    static const sql_statement insert = {
        "INSERT INTO sessions (id, kind, header, created_at, reserved, player, summary, deadline, "
        "owner, parent, touched_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)"};
    const store_new_session *session = context;
    if (session->creation && creations_repeat(link, session->creation)) {
        return STORE_CONFLICT;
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
    sql_execute(link, &insert, sql_text(session->id), sql_text(session->kind),
                sql_text(session->header), sql_integer(session->created_at),
                sql_integer_or_null(session->reserved), sql_integer_or_null(session->player),
                sql_text(session->summary), sql_integer_or_null(session->deadline),
                sql_integer_or_null(row.is_ranked ? row.player : 0),
                sql_text(*row.parent ? row.parent : NULL), sql_integer(row.touched_at));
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
#define WHOSE "kind, parent, owner IS NOT NULL, coalesce(player, owner)"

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
        .awaits_ending = row[4].integer,
        .deadline = row[5].integer,
        .created_at = row[6].integer,
        .touched_at = row[7].integer > row[8].integer ? row[7].integer : row[8].integer,
        .turn = row[9].integer,
        .chain = row[10].integer,
        .leased_until = row[11].integer,
        .progress = row[12].real,
    };
    read_whose(reading->session, row);
    if (reading->header) {
        *reading->header = copy_text(row[13].text);
    }
}

store_status store_read_session(store *store, const char *id, store_session *session,
                                char **header) {
    static const sql_statement select = {
        "SELECT " WHOSE ", ending IS NULL AND coalesce(player, deadline, reserved) IS NOT NULL, "
        "       deadline, created_at, touched_at, e.made_at, e.turn, coalesce(e.chain, e.made_at), "
        "       j.leased_until, j.progress, CASE WHEN $2 = 1 THEN header END "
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

void sessions_end(sql_link *link, const char *id, const store_ending *ending) {
    static const sql_statement update = {
        "UPDATE sessions SET ending = $2, score = $3, summary = coalesce(summary, $4), "
        "reserved = NULL, player = coalesce(player, owner) WHERE id = $1 AND ending IS NULL "
        "RETURNING " WHOSE};
    /* With OR, PostgreSQL would need the bitmap scan that our connections turn off. */
    static const sql_statement close_contest = {
        "UPDATE sessions SET deadline = CASE WHEN deadline < $2 THEN deadline ELSE $2 END, "
        "touched_at = $2 WHERE number IN (SELECT number FROM sessions WHERE id = $1 UNION ALL "
        "                                 SELECT number FROM sessions WHERE parent = $1)"};
    store_session row = {0};
    if (!sql_select(link, &update, read_whose, &row, sql_text(id), sql_text(ending->status),
                    sql_text(ending->shown_score), sql_text(ending->summary))) {
        return;
    }
    if (strcmp(row.kind, CONTEST_KIND) == 0) {
        sql_execute(link, &close_contest, sql_text(id), sql_integer(ending->at));
    }
    if (row.player && ending->is_counted) {
        players_count_game(link, row.player, row.kind, ending->status);
    }
    if (row.is_ranked) {
        if (ending->score) {
            results_record(link, id, ending->score);
        }
        results_close(link, id);
    } else if (row.player || *row.parent) {
        entries_end(link, id, ending);
    }
    jobs_dequeue(link, id);
}

store_status store_find_overdue(store *store, store_scope scope, int64_t now, char id[ID_SIZE]) {
    static const sql_statement select = {
        "SELECT id FROM sessions WHERE deadline <= $1 AND ending IS NULL "
        "AND ($2 = '' OR coalesce(parent, id) = $2) AND ($3 = 0 OR coalesce(player, 0) = $3) "
        "AND ($4 = 0 OR owner IS NOT NULL) ORDER BY deadline LIMIT 1"};
    return sql_read_query(store,
                          (sql_query){&select,
                                      {sql_integer(now), sql_text(scope.parent ? scope.parent : ""),
                                       sql_integer(scope.player), sql_integer(scope.ranked)},
                                      sql_read_id,
                                      id});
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
        "UPDATE sessions SET player = $2, summary = $3 WHERE id = $1 AND NOT EXISTS "
        "(SELECT 1 FROM players WHERE number = coalesce(sessions.player, sessions.owner)) "
        "RETURNING kind, ending"};
    static const sql_statement lock =
        SQL_LOCK("SELECT 1 FROM sessions WHERE id = $1 FOR NO KEY UPDATE");
    static const sql_statement find_player = {
        "SELECT coalesce(player, owner) FROM sessions WHERE id = $1"};
    const store_adoption *adoption = context;
    sql_value id = sql_text(adoption->id);
    adopted session = {0};
    sql_execute(link, &lock, id);
    if (sql_select(link, &update, read_adopted, &session, id, sql_integer(adoption->player),
                   sql_text(adoption->summary))) {
        if (*session.ending && adoption->is_counted) {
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
    store_item item = {row[0].integer, row[1].text, row[2].text, row[3].text, row[4].integer,
                       row[5].integer, row[6].text, row[7].text, row[8].text};
    list->read(list->context, &item);
}

#define STATUS                                                                                     \
    "coalesce(ending, (SELECT CASE WHEN leased_until >= $6 THEN 'running' ELSE 'queued' END "      \
    "                  FROM jobs WHERE session = sessions.number), 'active')"
#define LIST_WHERE(condition)                                                                      \
    "SELECT number, id, kind, " STATUS                                                             \
    ", (SELECT max(turn) FROM events WHERE session = sessions.number), "                           \
    "       created_at, summary, score, parent "                                                   \
    "FROM sessions WHERE " condition " AND number < $4 "                                           \
    "AND (kind = $2 OR $2 = '' AND kind <> '" CONTEST_KIND "') AND ($3 = '' OR " STATUS " = $3) "  \
    "AND (touched_at > $7 OR " LAST_MOVE " > $7) ORDER BY number DESC LIMIT $5"

store_status store_list_sessions(store *store, const store_list *list) {
    static const sql_statement by_player = {LIST_WHERE("player = $1")};
    static const sql_statement by_id = {LIST_WHERE("id = $1")};
    return sql_read_query(store,
                          (sql_query){*list->id ? &by_id : &by_player,
                                      {*list->id ? sql_text(list->id) : sql_integer(list->player),
                                       sql_text(list->kind), sql_text(list->status),
                                       sql_integer(list->before), sql_integer(list->limit),
                                       sql_integer(list->now), sql_integer(list->touched_since)},
                                      read_item,
                                      (void *)list});
}

store_status store_reserved_bytes(store *store, int64_t *bytes) {
    static const sql_statement sum = {
        "SELECT CAST(sum(reserved) AS BIGINT) FROM sessions WHERE reserved IS NOT NULL"};
    return sql_read_query(store, (sql_query){&sum, {{0}}, sql_read_integer, bytes});
}
