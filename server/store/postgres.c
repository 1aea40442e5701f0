/* The PostgreSQL driver: a pool of links, opened as they are needed, and the database's clock.
 *
 * Work runs on its caller's thread, and has CALL_TIME to get a link and finish. While the database
 * takes no connections, one caller at a time tries again and the others fail at once, so an outage
 * ties up one worker rather than all of them. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"
#include "store/postgres_link.h"
#include "store/postgres_schema.h"

#define CALL_TIME (5 * SECOND)
#define CLOCK_CHECK_INTERVAL (10 * SECOND)

limit store_connections = {"store_connections", 16, 1, 1024,
                           "connections from this node to PostgreSQL"};

typedef struct postgres_store {
    store store;
    char *url;
    atomic_int_fast64_t clock_offset; /* the database's time less clock_steady() */
    atomic_int_fast64_t next_clock_check;

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t changed;
    bool unreachable;   /* the last attempt to connect failed */
    size_t connecting;  /* attempts under way */
    size_t free_places; /* for more links */
    size_t idle_count;
    postgres_link *idle[];
} postgres_store;

/* The database read its clock between the question and the answer. The offset moves only as far as
 * that demands, so a slow answer does not shake it. */
static void check_clock(postgres_store *store, postgres_link *link) {
    static const sql_statement select = {
        "SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint"};
    int64_t asked = clock_steady();
    int64_t due = store->next_clock_check;
    int64_t time = 0;
    if (asked < due ||
        !atomic_compare_exchange_strong(&store->next_clock_check, &due,
                                        asked + CLOCK_CHECK_INTERVAL) ||
        !sql_select(&link->link, &select, sql_read_integer, &time, {0})) {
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

/* The caller holds the lock, here and in the next two. */
static void discard(postgres_store *store, postgres_link *link) {
    postgres_disconnect(link);
    store->free_places++;
}

static void discard_idle(postgres_store *store) {
    while (store->idle_count) {
        discard(store, store->idle[--store->idle_count]);
    }
}

static postgres_link *add_link(postgres_store *store) {
    store->free_places--;
    store->connecting++;
    pthread_mutex_unlock(&store->lock);
    postgres_link *link = postgres_connect(store->url);
    link->link.store = &store->store;
    pthread_mutex_lock(&store->lock);
    store->connecting--;
    store->unreachable = link->link.failed;
    return link;
}

/* A link, which may have failed already, or NULL if there is none to be had. */
static postgres_link *borrow(postgres_store *store, int64_t deadline) {
    postgres_link *link = NULL;
    pthread_mutex_lock(&store->lock);
    for (bool hopeful = true; !link && hopeful;) {
        if (store->idle_count && postgres_was_dropped(store->idle[store->idle_count - 1])) {
            discard(store, store->idle[--store->idle_count]);
        } else if (store->idle_count) {
            link = store->idle[--store->idle_count];
        } else if (store->unreachable && store->connecting) {
            hopeful = false;
        } else if (store->free_places) {
            link = add_link(store);
        } else {
            hopeful = condition_wait_until(&store->changed, &store->lock, deadline);
        }
    }
    pthread_mutex_unlock(&store->lock);
    if (link) {
        link->deadline = deadline;
    }
    return link;
}

static void give_back(postgres_store *store, postgres_link *link) {
    pthread_mutex_lock(&store->lock);
    if (link->link.failed) {
        /* If the server has vanished, each idle link would cost a caller the same wait. */
        if (clock_steady() >= link->deadline) {
            discard_idle(store);
        }
        discard(store, link);
        pthread_cond_broadcast(&store->changed);
    } else {
        store->idle[store->idle_count++] = link;
        pthread_cond_signal(&store->changed);
    }
    pthread_mutex_unlock(&store->lock);
}

/* Each statement is a transaction of its own. */
static store_status run_work(store *base, sql_work *work, void *context) {
    postgres_store *store = (postgres_store *)base;
    postgres_link *link = borrow(store, clock_steady() + CALL_TIME);
    if (!link) {
        sql_log_failure(base, "No connection to PostgreSQL is to be had");
        return STORE_UNAVAILABLE;
    }
    check_clock(store, link);
    store_status status = work(&link->link, context);
    if (link->link.failed) {
        sql_log_failure(base, link->failure);
        status = STORE_UNAVAILABLE;
    }
    give_back(store, link);
    return status;
}

typedef struct transaction {
    sql_work *work;
    void *context;
} transaction;

static store_status transact(sql_link *link, void *context) {
    const transaction *inner = context;
    postgres_run_script((postgres_link *)link, "BEGIN");
    store_status status = inner->work(link, inner->context);
    postgres_run_script((postgres_link *)link, "COMMIT");
    return status;
}

static store_status run_transaction(store *store, sql_work *work, void *context) {
    return run_work(store, transact, &(transaction){work, context});
}

static void close_store(store *base) {
    postgres_store *store = (postgres_store *)base;
    discard_idle(store);
    pthread_cond_destroy(&store->changed);
    pthread_mutex_destroy(&store->lock);
    free(store->url);
    free(store);
}

store *postgres_open(const char *url, problem *problem) {
    static const sql_driver driver = {run_work, run_transaction, postgres_run,
                                      now,      close_store,     .write_alone = run_work};
    if (!postgres_check_url(url, problem)) {
        return NULL;
    }
    size_t places = (size_t)store_connections.value;
    postgres_store *store = allocate(sizeof *store + places * sizeof *store->idle);
    store->store.driver = &driver;
    store->url = copy_text(url);
    store->clock_offset = clock_wall() - clock_steady();
    store->free_places = places - 1;
    pthread_mutex_init(&store->lock, NULL);
    condition_init(&store->changed);

    postgres_link *link = postgres_connect(url);
    link->link.store = &store->store;
    check_clock(store, link);
    store->idle[store->idle_count++] = link;
    if (!postgres_migrate(link, problem)) {
        close_store(&store->store);
        return NULL;
    }
    return &store->store;
}
