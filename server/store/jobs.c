#include "store/jobs.h"

#include "store/parts.h"

#define SESSION_WITH_ID "(SELECT number FROM sessions WHERE id = $1)"

bool jobs_have_room(sql_link *link, const store_new_session *session) {
    /* Writers take turns, or all would see the last place. */
    static const sql_statement take_turn =
        SQL_LOCK("SELECT pg_advisory_xact_lock(" SQL_LOCK_TO_ADD_JOB ")");
    static const sql_statement room = {"SELECT 1 WHERE (SELECT count(*) FROM jobs) < $2 "
                                       "AND (SELECT count(*) FROM jobs WHERE client = $1) < $3"};
    sql_execute(link, &take_turn, {0});
    return sql_execute(link, &room, sql_text(session->client), sql_integer(session->most_jobs),
                       sql_integer(session->most_jobs_per_client));
}

void jobs_enqueue(sql_link *link, const store_new_session *session) {
    static const sql_statement insert = {
        "INSERT INTO jobs (session, client) VALUES (" SESSION_WITH_ID ", $2)"};
    sql_execute(link, &insert, sql_text(session->id), sql_text(session->client));
}

void jobs_dequeue(sql_link *link, const char *id) {
    static const sql_statement delete = {"DELETE FROM jobs WHERE session = " SESSION_WITH_ID};
    sql_execute(link, &delete, sql_text(id));
}

static void read_lease(void *context, const sql_value *row) {
    store_lease *lease = context;
    sql_read_id(lease->id, row);
    lease->number = row[1].integer;
    lease->attempts = row[2].integer;
}

#define LEASE_OLDEST(locking)                                                                      \
    "UPDATE jobs SET lease = lease + 1, attempts = attempts + 1, progress = 0, leased_until = $2 " \
    "WHERE session = "                                                                             \
    "    (SELECT session FROM jobs WHERE leased_until < $1 ORDER BY session LIMIT 1 " locking ") " \
    "RETURNING (SELECT id FROM sessions WHERE number = session), lease, attempts"

store_status store_lease_job(store *store, int64_t now, int64_t until, store_lease *lease) {
    static const sql_statement update = {LEASE_OLDEST(""), LEASE_OLDEST("FOR UPDATE SKIP LOCKED")};
    return sql_write_query(
        store, (sql_query){&update, {sql_integer(now), sql_integer(until)}, read_lease, lease});
}

store_status store_renew_lease(store *store, const store_lease *lease, double progress,
                               int64_t until) {
    static const sql_statement update = {"UPDATE jobs SET progress = $3, leased_until = $4 "
                                         "WHERE session = " SESSION_WITH_ID " AND lease = $2"};
    return sql_write_query(store, (sql_query){&update,
                                              {sql_text(lease->id), sql_integer(lease->number),
                                               sql_real(progress), sql_integer(until)}});
}

store_status store_release_lease(store *store, const store_lease *lease) {
    static const sql_statement update = {
        "UPDATE jobs SET lease = lease + 1, attempts = attempts - 1, progress = 0, "
        "leased_until = 0 WHERE session = " SESSION_WITH_ID " AND lease = $2"};
    return sql_write_query(store,
                           (sql_query){&update, {sql_text(lease->id), sql_integer(lease->number)}});
}
