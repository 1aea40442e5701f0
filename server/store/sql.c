#include "store/sql.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/memory.h"
#include "common/embedded.h"

extern const embedded_file migrations[];

bool sql_is_postgres_url(const char *location) {
    return strstr(location, "postgres://") == location ||
           strstr(location, "postgresql://") == location;
}

const char *sql_migration(const char *driver, int format) {
    char name[32];
    snprintf(name, sizeof name, "%s-%d.sql", driver, format);
    return embedded_find(migrations, name)->start;
}

bool sql_refuse_newer(const char *name, int64_t format, problem *problem) {
    return refuse(problem, 503, "store_unavailable",
                  "The store %s has format %" PRId64 ", from a newer Parlor; this one reads "
                  "up to format %d. Upgrade Parlor.",
                  name, format, STORE_FORMAT);
}

bool sql_refuse_absent(const char *name, problem *problem) {
    return refuse(
        problem, 503, "store_unavailable",
        "There is no store at %s. Name yours with --store, or make one with `parlor serve`.", name);
}

void sql_log_failure(store *store, const char *reason) {
    /* While the store is down every request fails alike, and a line a second says enough. */
    int64_t second = clock_wall() / SECOND;
    if (atomic_exchange(&store->last_complaint, second) != second) {
        log_error("store_failed", json_pack("{so}", "detail", json_repaired_string(reason)));
    }
}

void sql_fail(sql_link *link, const char *reason) {
    link->failed = true;
    sql_log_failure(link->store, reason);
}

sql_prepared *sql_find_prepared(sql_link *link, const sql_statement *statement) {
    size_t index = 0;
    while (index < link->prepared_count && link->prepared[index].statement != statement) {
        index++;
    }
    if (index == link->prepared_count) {
        link->prepared =
            must_have(reallocarray(link->prepared, ++link->prepared_count, sizeof *link->prepared));
        link->prepared[index] = (sql_prepared){statement};
    }
    return &link->prepared[index];
}

int64_t sql_run(sql_link *link, const sql_query *query) {
    return sql_run_together(link, query, 1);
}

int64_t sql_run_together(sql_link *link, const sql_query *queries, size_t count) {
    if (count > SQL_MOST_TOGETHER) {
        sql_fail(link, "Too many queries are run together");
    }
    return link->failed ? 0 : link->store->driver->run(link, queries, count);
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

store_status sql_write_alone(store *store, sql_work *work, void *context) {
    return store->driver->write_alone(store, work, context);
}

store_status store_confirm(store *store) {
    return store->driver->confirm(store);
}

void store_serve(store *store) {
    store->driver->serve(store);
}

static store_status run_query(sql_link *link, void *query) {
    return sql_run(link, query) ? STORE_OK : STORE_MISSING;
}

store_status sql_read_query(store *store, sql_query query) {
    return sql_read(store, run_query, &query);
}

store_status sql_write_query(store *store, sql_query query) {
    return sql_write_alone(store, run_query, &query);
}
