/* The PostgreSQL driver, and the database's clock. driver.h tells of its other parts. */
#include "store/postgres/driver.h"

#include <stdlib.h>

#include "base/memory.h"

#define CLOCK_CHECK_INTERVAL (10 * SECOND)

/* The database read its clock between the question and the answer. The offset moves only as far as
 * that demands, so a slow answer does not shake it. */
static void check_clock(postgres_store *store, sql_link *link) {
    static const sql_statement select = {
        "SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint"};
    int64_t asked = clock_steady();
    int64_t due = store->next_clock_check;
    int64_t time = 0;
    if (asked < due ||
        !atomic_compare_exchange_strong(&store->next_clock_check, &due,
                                        asked + CLOCK_CHECK_INTERVAL) ||
        !sql_select(link, &select, sql_read_integer, &time, {0})) {
        return;
    }
    int64_t least = time - clock_steady();
    int64_t most = time - asked;
    int64_t offset = store->clock_offset;
    store->clock_offset = offset < least ? least : offset > most ? most : offset;
}

static int64_t now(store *base) {
    return clock_steady() + ((postgres_store *)base)->clock_offset;
}

typedef struct reading {
    sql_work *work;
    void *context;
} reading;

static store_status read_on(sql_link *link, void *context) {
    const reading *inner = context;
    check_clock((postgres_store *)link->store, link);
    return inner->work(link, inner->context);
}

/* Each statement is a transaction of its own. */
static store_status read_with(store *base, sql_work *work, void *context) {
    return postgres_links_run(((postgres_store *)base)->links, clock_steady() + POSTGRES_CALL_TIME,
                              read_on, &(reading){work, context});
}

static store_status write_with(store *base, sql_work *work, void *context) {
    postgres_store *store = (postgres_store *)base;
    store->has_written = true;
    return postgres_write(store->writer, work, context);
}

/* The work gets a link with no connection, and run() hands its queries to the writer. */
static store_status write_alone(store *base, sql_work *work, void *context) {
    postgres_link unconnected = {{base}};
    ((postgres_store *)base)->has_written = true;
    store_status status = work(&unconnected.link, context);
    return unconnected.link.failed ? STORE_UNAVAILABLE : status;
}

static void write_later(store *base, const sql_later *later) {
    postgres_write_later(((postgres_store *)base)->writer, later);
}

static int64_t run(sql_link *base, const sql_query *queries, size_t count) {
    postgres_link *link = (postgres_link *)base;
    int64_t rows[SQL_MOST_TOGETHER] = {0};
    if (link->connection) {
        const sql_query *each[SQL_MOST_TOGETHER];
        for (size_t i = 0; i < count; i++) {
            each[i] = &queries[i];
        }
        postgres_run_all(link, each, count, rows);
    } else {
        postgres_writer *writer = ((postgres_store *)base->store)->writer;
        base->failed = postgres_write_shared(writer, queries, count, rows) != STORE_OK;
    }
    return rows[0];
}

static store_status confirm(store *base) {
    return postgres_confirm(((postgres_store *)base)->writer);
}

static void serve(store *base) {
    ((postgres_store *)base)->serving = true;
}

static void close_store(store *base) {
    postgres_store *store = (postgres_store *)base;
    postgres_writer_stop(store->writer);
    if (store->has_written && !store->serving) {
        postgres_announce_change(store);
    }
    postgres_links_free(store->links);
    free(store->url);
    free(store);
}

store *postgres_open(const char *url, bool may_create, problem *problem) {
    static const sql_driver driver = {
        read_with, write_with, write_alone, write_later, run,
        confirm,   now,        serve,       close_store, .is_postgres = true};
    if (!postgres_check_url(url, problem)) {
        return NULL;
    }
    postgres_store *store = allocate(sizeof *store);
    store->store.driver = &driver;
    store->url = copy_text(url);
    store->clock_offset = clock_wall() - clock_steady();
    postgres_link *link = postgres_connect(&store->store, url);
    store->links = postgres_links_new(store, link);
    store->writer = postgres_writer_start(store->links);
    check_clock(store, &link->link);
    if (!postgres_migrate(link, may_create, problem)) {
        close_store(&store->store);
        return NULL;
    }
    return &store->store;
}
