#include "store/sql.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/memory.h"
#include "common/embedded.h"

extern const embedded_file migrations[];

const char *sql_migration(const char *driver, int format) {
    char name[32];
    snprintf(name, sizeof name, "%s-%d.sql", driver, format);
    return embedded_find(migrations, name)->start;
}

void sql_fail(sql_link *link, const char *reason) {
    link->failed = true;
    /* While the store is down every request fails alike, and a line a second says enough. */
    int64_t second = clock_wall() / SECOND;
    if (atomic_exchange(&link->store->last_complaint, second) != second) {
        log_error("store_failed", json_pack("{so}", "detail", json_repaired_string(reason)));
    }
}

int64_t sql_run(sql_link *link, const sql_query *query) {
    return link->failed ? 0 : link->store->driver->run(link, query);
}

void sql_read_integer(void *context, const sql_value *row) {
    *(int64_t *)context = row[0].integer;
}

void sql_read_id(void *context, const sql_value *row) {
    snprintf(context, ID_SIZE, "%s", row[0].text);
}

void sql_read_text(void *context, const sql_value *row) {
    *(char **)context = copy_text(row[0].text);
}

store_status sql_read(store *store, sql_work *work, void *context) {
    return store->driver->read(store, work, context);
}

store_status sql_write(store *store, sql_work *work, void *context) {
    return store->driver->write(store, work, context);
}

static store_status run_query(sql_link *link, void *query) {
    return sql_run(link, query) ? STORE_OK : STORE_MISSING;
}

store_status sql_read_query(store *store, sql_query query) {
    return sql_read(store, run_query, &query);
}

store_status sql_write_query(store *store, sql_query query) {
    return sql_write(store, run_query, &query);
}
