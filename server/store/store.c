#include "store/store.h"

#include "base/clock.h"
#include "store/sql.h"
#include "store/sqlite/file.h"
#include "store/tables/players.h"

static store *connect_to(const char *location, bool may_create, problem *problem) {
    if (sql_is_postgres_url(location)) {
        return postgres_open(location, may_create, problem);
    }
    return sqlite_check_name(location, problem) ? sqlite_open(location, may_create, problem) : NULL;
}

static store *open_store(const char *location, bool may_create, problem *problem) {
    store *store = connect_to(location, may_create, problem);
    if (store && !store_refold_names(store)) {
        problem_set(problem, 503, "store_unavailable",
                    "The store failed while its names were upgraded. Start again to go on.");
        store_close(store);
        return NULL;
    }
    return store;
}

store *store_open(const char *location, problem *problem) {
    return open_store(location, true, problem);
}

store *store_open_existing(const char *location, problem *problem) {
    return open_store(location, false, problem);
}

void store_close(store *store) {
    store->driver->close(store);
}

int64_t store_now(store *store) {
    return clock_guard_read(&store->clock, store->driver->now(store), clock_since_boot()) +
           store->clock_ahead;
}

bool store_take_clock_jump(store *store) {
    return clock_guard_take_jump(&store->clock);
}

void store_set_clock_ahead(store *store, int64_t milliseconds) {
    store->clock_ahead = milliseconds;
}

store_status store_ping(store *store) {
    static const sql_statement count = {"SELECT count(*) FROM settings"};
    store_status status = sql_read_query(store, (sql_query){&count});
    return status == STORE_OK ? store_confirm(store) : status;
}

/* PostgreSQL's files do not shrink when rows go, so their size alone would keep a store full for
 * ever. Once autovacuum has measured a table, its live rows are counted instead: each with 128
 * bytes for its header and indexes, and long values in their chunks of 2,000 bytes. */
static const char postgres_size[] =
    "SELECT sum(least(pg_total_relation_size(t.oid), "
    "    greatest(chunks.reltuples, pg_stat_get_live_tuples(chunks.oid), 0) * 2000 + "
    "    greatest(t.reltuples, pg_stat_get_live_tuples(t.oid), 0) * "
    "    (SELECT 128 + sum(avg_width) FROM pg_stats "
    "     WHERE schemaname = current_schema() AND tablename = t.relname)))::bigint "
    "FROM pg_class t LEFT JOIN pg_class chunks ON chunks.oid = t.reltoastrelid "
    "WHERE t.relkind = 'r' AND t.relnamespace = "
    "      (SELECT relnamespace FROM pg_class WHERE oid = 'sessions'::regclass)";

store_status store_size(store *store, int64_t *bytes) {
    static const sql_statement size = {
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
        postgres_size};
    return sql_read_query(store, (sql_query){&size, {{0}}, sql_read_integer, bytes});
}
