#include "store/tables/jobs.h"

#include "store/tables/parts.h"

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
    /* A client's first job goes to the head of the queue, and each other one a round later. */
    static const sql_statement insert = {
        "INSERT INTO jobs (session, client, place) VALUES (" SESSION_WITH_ID ", $2, coalesce("
        "(SELECT max(place) + 1 FROM jobs WHERE client = $2), (SELECT min(place) FROM jobs), 0))"};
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

/* No lease runs past the end of one that is given now. One that seems to was given before the clock
 * went back, and would otherwise hold its job until the clock caught up. */
#define IS_HELD "leased_until BETWEEN $1 AND $2 + ($2 - $1)"
#define RUNNING_FOR_ITS_CLIENT                                                                     \
    "(SELECT count(*) FROM jobs held WHERE held.client = job.client AND " IS_HELD ")"

#define LEASE_NEXT(locking)                                                                        \
    "UPDATE jobs SET lease = lease + 1, attempts = attempts + 1, progress = 0, leased_until = $2 " \
    "WHERE session = (SELECT session FROM jobs job WHERE NOT " IS_HELD                             \
    " ORDER BY " RUNNING_FOR_ITS_CLIENT ", place, session LIMIT 1 " locking ") "                   \
    "RETURNING (SELECT id FROM sessions WHERE number = session), lease, attempts"

store_status store_lease_job(store *store, int64_t now, int64_t until, store_lease *lease) {
    static const sql_statement update = {LEASE_NEXT(""), LEASE_NEXT("FOR UPDATE SKIP LOCKED")};
    return sql_write_query(
        store, (sql_query){&update, {sql_integer(now), sql_integer(until)}, read_lease, lease});
}

store_status store_find_job_to_pause(store *store, int64_t now, int64_t until,
                                     int64_t waiting_since, char id[ID_SIZE]) {
    static const sql_statement select = {
        "WITH queue AS (SELECT id, number, created_at, progress, " IS_HELD " AS is_held, "
        "               " RUNNING_FOR_ITS_CLIENT " AS running "
        "               FROM jobs job JOIN sessions ON number = session) "
        "SELECT id FROM queue WHERE is_held "
        "AND running > 1 + (SELECT min(running) FROM queue WHERE NOT is_held AND created_at <= $3) "
        "ORDER BY running DESC, progress, number DESC LIMIT 1"};
    return sql_read_query(
        store, (sql_query){&select,
                           {sql_integer(now), sql_integer(until), sql_integer(waiting_since)},
                           sql_read_id,
                           id});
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
