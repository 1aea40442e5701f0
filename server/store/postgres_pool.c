/* While the database takes no connections, one caller at a time tries again and the others fail at
 * once, so an outage ties up one worker rather than all of them. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/thread.h"
#include "store/postgres.h"

#define READ_ONLY_TRANSACTION "25006"

limit store_connections = {"store_connections", 16, 1, 1024,
                           "connections from this node to PostgreSQL"};

struct postgres_pool {
    postgres_store *store;
    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t changed;
    bool unreachable;  /* the last attempt to connect failed */
    size_t connecting; /* attempts under way */
    size_t places;
    size_t link_count; /* idle, borrowed or connecting */
    size_t idle_count;
    postgres_link *idle[];
};

/* The caller holds the lock, here and in the next two. */
static void discard(postgres_pool *pool, postgres_link *link) {
    postgres_disconnect(link);
    pool->link_count--;
}

static void discard_idle(postgres_pool *pool) {
    while (pool->idle_count) {
        discard(pool, pool->idle[--pool->idle_count]);
    }
}

static postgres_link *add_link(postgres_pool *pool) {
    pool->link_count++;
    pool->connecting++;
    pthread_mutex_unlock(&pool->lock);
    postgres_link *link = postgres_connect(&pool->store->store, pool->store->url);
    pthread_mutex_lock(&pool->lock);
    pool->connecting--;
    pool->unreachable = link->link.failed;
    return link;
}

/* A link, which may have failed already, or NULL if there is none to be had. */
static postgres_link *borrow(postgres_pool *pool, int64_t deadline) {
    postgres_link *link = NULL;
    pthread_mutex_lock(&pool->lock);
    for (bool hopeful = true; !link && hopeful;) {
        if (pool->idle_count && postgres_was_dropped(pool->idle[pool->idle_count - 1])) {
            discard(pool, pool->idle[--pool->idle_count]);
        } else if (pool->idle_count) {
            link = pool->idle[--pool->idle_count];
        } else if (pool->unreachable && pool->connecting) {
            hopeful = false;
        } else if (pool->link_count < pool->places) {
            link = add_link(pool);
        } else {
            hopeful = condition_wait_until(&pool->changed, &pool->lock, deadline);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    if (link) {
        link->deadline = deadline;
    }
    return link;
}

static void give_back(postgres_pool *pool, postgres_link *link) {
    pthread_mutex_lock(&pool->lock);
    /* If the server has vanished or is no longer the primary, each idle link would fail alike. */
    if (link->link.failed &&
        (clock_steady() >= link->deadline || strcmp(link->refusal, READ_ONLY_TRANSACTION) == 0)) {
        discard_idle(pool);
    }
    if (link->link.failed || pool->link_count > pool->places) {
        discard(pool, link);
        pthread_cond_broadcast(&pool->changed);
    } else {
        pool->idle[pool->idle_count++] = link;
        pthread_cond_signal(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
}

store_status postgres_pool_run(postgres_pool *pool, int64_t deadline, sql_work *work,
                               void *context) {
    store *store = &pool->store->store;
    postgres_link *link = borrow(pool, deadline);
    if (!link) {
        sql_log_failure(store, "No connection to PostgreSQL is to be had");
        return STORE_UNAVAILABLE;
    }
    store_status status = work(&link->link, context);
    if (link->link.failed && *link->failure) {
        sql_log_failure(store, link->failure);
    }
    status = link->link.failed ? STORE_UNAVAILABLE : status;
    give_back(pool, link);
    return status;
}

bool postgres_pool_lend_place(postgres_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    bool lent = pool->places > 1;
    pool->places -= lent;
    if (pool->link_count > pool->places) {
        discard_idle(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    return lent;
}

void postgres_pool_return_place(postgres_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->places++;
    pthread_mutex_unlock(&pool->lock);
}

postgres_pool *postgres_pool_new(postgres_store *store, postgres_link *first) {
    size_t places = (size_t)store_connections.value;
    postgres_pool *pool = allocate(sizeof *pool + places * sizeof *pool->idle);
    *pool = (postgres_pool){store, PTHREAD_MUTEX_INITIALIZER, .places = places, .link_count = 1};
    condition_init(&pool->changed);
    pool->idle[pool->idle_count++] = first;
    return pool;
}

void postgres_pool_free(postgres_pool *pool) {
    discard_idle(pool);
    pthread_cond_destroy(&pool->changed);
    free(pool);
}
