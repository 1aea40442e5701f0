#include "store/store.h"

#include "store/sql.h"

store *store_open(const char *location, problem *problem) {
    return sqlite_open(location, problem);
}

void store_close(store *store) {
    store->driver->close(store);
}

int64_t store_now(store *store) {
    return store->driver->now(store) + store->clock_ahead;
}

void store_set_clock_ahead(store *store, int64_t milliseconds) {
    store->clock_ahead = milliseconds;
}

store_status store_ping(store *store) {
    static const sql_statement count = {"SELECT count(*) FROM settings"};
    return sql_read_query(store, (sql_query){&count});
}

store_status store_size(store *store, int64_t *bytes) {
    static const sql_statement size = {
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
        .postgres = "SELECT pg_database_size(current_database())"};
    return sql_read_query(store, (sql_query){&size, {{0}}, sql_read_integer, bytes});
}

store_status store_setting(store *store, const char *name, const char *initial, char **value) {
    static const sql_statement get = {"SELECT value FROM settings WHERE name = $1"};
    static const sql_statement set = {
        "INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING"};
    sql_query reading = {&get, {sql_text(name)}, sql_read_text, value};
    *value = NULL;
    store_status status = sql_read_query(store, reading);
    if (status != STORE_MISSING) {
        return status;
    }
    status = sql_write_query(store, (sql_query){&set, {sql_text(name), sql_text(initial)}});
    return status == STORE_UNAVAILABLE ? status : sql_read_query(store, reading);
}
