#include "store/sessions.h"

#include <stdio.h>

#include "base/memory.h"
#include "store/parts.h"

static store_status add_session(sql_link *link, void *context) {
    static const sql_statement insert = {
        "INSERT INTO sessions (id, kind, owner, created_at, deadline, touched_at, header) "
        "VALUES ($1, $2, $3, $4, $5, $4, $6)"};
    const store_new_session *session = context;
    if (session->client && !jobs_have_room(link, session)) {
        return STORE_FULL;
    }
    store_status status = session->board ? results_open(link, session) : STORE_OK;
    if (status != STORE_OK) {
        return status;
    }
    sql_execute(link, &insert, sql_text(session->id), sql_text(session->kind),
                sql_integer_or_null(session->owner), sql_integer(session->created_at),
                sql_integer_or_null(session->deadline), sql_text(session->header));
    if (session->client) {
        jobs_enqueue(link, session);
    }
    return STORE_OK;
}

store_status store_add_session(store *store, const store_new_session *session) {
    bool alone = !session->client && !session->board;
    return (alone ? sql_write_alone : sql_write)(store, add_session, (void *)session);
}

typedef struct session_reading {
    store_session *session;
    char **header;
} session_reading;

static void read_session_row(void *context, const sql_value *row) {
    session_reading *reading = context;
    *reading->session = (store_session){
        .owner = row[1].integer,
        .deadline = row[2].integer,
        .created_at = row[3].integer,
        .touched_at = row[4].integer,
        .turn = row[5].integer,
        .leased_until = row[6].integer,
        .progress = row[7].real,
    };
    snprintf(reading->session->kind, sizeof reading->session->kind, "%s", row[0].text);
    if (reading->header) {
        *reading->header = copy_text(row[8].text);
    }
}

store_status store_read_session(store *store, const char *id, store_session *session,
                                char **header) {
    static const sql_statement select = {
        "SELECT s.kind, s.owner, s.deadline, s.created_at, coalesce(e.made_at, s.created_at), "
        "       e.turn, j.leased_until, j.progress, CASE WHEN $2 = 1 THEN s.header END "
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

typedef struct event_reading {
    store_event_reader *read;
    void *context;
} event_reading;

static void read_event_row(void *context, const sql_value *row) {
    event_reading *reading = context;
    store_event event = {row[0].integer, row[1].integer, row[2].text, row[3].text, row[4].text};
    reading->read(reading->context, &event);
}

store_status store_read_events(store *store, const char *id, int64_t first, int64_t last,
                               store_event_reader *read, void *context) {
    static const sql_statement select = {
        "SELECT turn, made_at, move, request, reply FROM events "
        "WHERE session = (SELECT number FROM sessions WHERE id = $1) AND turn BETWEEN $2 AND $3 "
        "ORDER BY turn"};
    event_reading reading = {read, context};
    return sql_read_query(store, (sql_query){&select,
                                             {sql_text(id), sql_integer(first), sql_integer(last)},
                                             read_event_row,
                                             &reading});
}

/* The turn before must be there: a database put back to an earlier state may be behind a cache. */
#define INSERT_EVENT                                                                               \
    "INSERT INTO events (session, turn, made_at, move, request, reply) "                           \
    "SELECT number, $2, $3, $4, $5, $6 FROM sessions WHERE id = $1 "                               \
    "AND ($2 = 1 OR EXISTS (SELECT 1 FROM events WHERE session = number AND turn = $2 - 1)) "

static store_status append(sql_link *link, void *context) {
    /* The lock makes a race with a delete end in no row rather than in an error. */
    static const sql_statement insert = {INSERT_EVENT "ON CONFLICT DO NOTHING",
                                         INSERT_EVENT "FOR KEY SHARE ON CONFLICT DO NOTHING"};
    const store_new_event *appended = context;
    const store_event *event = &appended->event;
    if (!sql_execute(link, &insert, sql_text(appended->id), sql_integer(event->turn),
                     sql_integer(event->made_at), sql_text(event->move), sql_text(event->request),
                     sql_text(event->reply))) {
        return STORE_CONFLICT;
    }
    if (appended->tally) {
        results_record(link, appended->id, appended->tally);
    }
    if (appended->tally && appended->ends_session) {
        results_close(link, appended->id);
    }
    if (appended->is_job && appended->ends_session) {
        jobs_dequeue(link, appended->id);
    }
    return STORE_OK;
}

store_status store_append(store *store, const store_new_event *appended) {
    bool alone = !appended->tally && !appended->is_job;
    return (alone ? sql_write_alone : sql_write)(store, append, (void *)appended);
}

static store_status delete_session(sql_link *link, void *id) {
    static const sql_statement delete = {"DELETE FROM sessions WHERE id = $1"};
    int64_t deleted = sql_execute(link, &delete, sql_text(id));
    results_close(link, id);
    return deleted ? STORE_OK : STORE_MISSING;
}

store_status store_delete_session(store *store, const char *id) {
    return sql_write(store, delete_session, (void *)id);
}

#define OLDEST_SESSIONS                                                                            \
    "(SELECT number FROM sessions WHERE touched_at < $1 ORDER BY touched_at, number LIMIT 200)"
#define LAST_MOVE                                                                                  \
    "coalesce((SELECT max(made_at) FROM events WHERE session = sessions.number), created_at)"

static store_status expire(sql_link *link, void *cutoff) {
    /* One node sweeps at a time. Its lock on the batch lets the delete see every move in flight. */
    static const sql_statement take_turn =
        SQL_LOCK("SELECT 1 WHERE pg_try_advisory_xact_lock(" SQL_LOCK_TO_EXPIRE ")");
    static const sql_statement lock_batch =
        SQL_LOCK("SELECT 1 FROM sessions WHERE number IN " OLDEST_SESSIONS " FOR UPDATE");
    static const sql_statement delete = {"DELETE FROM sessions WHERE number IN " OLDEST_SESSIONS
                                         " AND " LAST_MOVE " < $1"};
    static const sql_statement reprieve = {"UPDATE sessions SET touched_at = " LAST_MOVE
                                           " WHERE number IN " OLDEST_SESSIONS};
    static const sql_statement delete_players = {
        "DELETE FROM players WHERE idle_since < $1 AND number IN "
        "(SELECT number FROM players WHERE idle_since < $1 LIMIT 200)"};
    sql_value before = sql_integer(*(int64_t *)cutoff);
    if (!sql_execute(link, &take_turn, {0})) {
        return STORE_MISSING;
    }
    sql_execute(link, &lock_batch, before);
    int64_t rows = sql_execute(link, &delete, before);
    rows += sql_execute(link, &reprieve, before);
    rows += sql_execute(link, &delete_players, before);
    return rows ? STORE_OK : STORE_MISSING;
}

store_status store_expire(store *store, int64_t cutoff) {
    return sql_write(store, expire, &cutoff);
}
