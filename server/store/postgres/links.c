/* While the database takes no connections, one caller at a time tries again and the others fail at
 * once, so an outage ties up one worker rather than all of them. A database that is up but has no
 * connection to spare is no outage: callers then take turns with the links that there are. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/thread.h"
#include "store/postgres/driver.h"

#define READ_ONLY_TRANSACTION "25006"

limit store_connections = {"store_connections", 16, 1, 1024,
                           "connections from this node to PostgreSQL"};

struct postgres_links {
    postgres_store *store;
    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t changed;
    bool unreachable;      /* the last attempt to connect failed */
    int64_t crowded_until; /* on clock_steady(): no link is added before this */
    size_t connecting;     /* attempts under way */
    size_t places;
    size_t link_count; /* idle, borrowed or connecting */
    size_t idle_count;
    postgres_link *idle[];
};

/* The caller holds the lock, here and in the next two. */
static void discard(postgres_links *links, postgres_link *link) {
    postgres_disconnect(link);
    links->link_count--;
}

static void discard_idle(postgres_links *links) {
    while (links->idle_count) {
        discard(links, links->idle[--links->idle_count]);
    }
}

/* NULL if it is better to wait for another caller's. */
static postgres_link *add_link(postgres_links *links) {
    links->link_count++;
    links->connecting++;
    pthread_mutex_unlock(&links->lock);
    int64_t started = clock_steady();
    postgres_link *link = postgres_connect(&links->store->store, links->store->url);
    bool is_crowded =
        link->link.failed && clock_steady() < started + SECOND && postgres_is_up(links->store->url);
    pthread_mutex_lock(&links->lock);
    if (is_crowded && links->link_count > links->connecting) {
        links->crowded_until = clock_steady() + SECOND;
        discard(links, link);
        link = NULL;
        pthread_cond_broadcast(&links->changed);
    }
    links->connecting--;
    links->unreachable = link && link->link.failed;
    return link;
}

/* A link, which may have failed already, or NULL if there is none to be had. */
static postgres_link *borrow(postgres_links *links, int64_t deadline) {
    postgres_link *link = NULL;
    pthread_mutex_lock(&links->lock);
    for (bool hopeful = true; !link && hopeful;) {
        if (links->idle_count && postgres_was_dropped(links->idle[links->idle_count - 1])) {
            discard(links, links->idle[--links->idle_count]);
        } else if (links->idle_count) {
            link = links->idle[--links->idle_count];
        } else if (links->unreachable && links->connecting) {
            hopeful = false;
        } else if (links->link_count < links->places &&
                   (!links->link_count || clock_steady() >= links->crowded_until)) {
            link = add_link(links);
        } else {
            hopeful = condition_wait_until(&links->changed, &links->lock, deadline);
        }
    }
    pthread_mutex_unlock(&links->lock);
    if (link) {
        link->deadline = deadline;
    }
    return link;
}

static void give_back(postgres_links *links, postgres_link *link) {
    pthread_mutex_lock(&links->lock);
    /* If the server has vanished or is no longer the primary, each idle link would fail alike. */
    if (link->link.failed &&
        (clock_steady() >= link->deadline || strcmp(link->refusal, READ_ONLY_TRANSACTION) == 0)) {
        discard_idle(links);
    }
    if (link->link.failed || links->link_count > links->places) {
        discard(links, link);
        pthread_cond_broadcast(&links->changed);
    } else {
        links->idle[links->idle_count++] = link;
        pthread_cond_signal(&links->changed);
    }
    pthread_mutex_unlock(&links->lock);
}

store_status postgres_links_run(postgres_links *links, int64_t deadline, sql_work *work,
                                void *context) {
    store *store = &links->store->store;
    postgres_link *link = borrow(links, deadline);
    if (!link) {
        sql_log_failure(store, "No connection to PostgreSQL is to be had");
        return STORE_UNAVAILABLE;
    }
    store_status status = work(&link->link, context);
    if (link->link.failed && *link->failure) {
        sql_log_failure(store, link->failure);
    }
    status = link->link.failed ? STORE_UNAVAILABLE : status;
    give_back(links, link);
    return status;
}

bool postgres_links_lend_place(postgres_links *links) {
    pthread_mutex_lock(&links->lock);
    bool lent = links->places > 1;
    links->places -= lent;
    if (links->link_count > links->places) {
        discard_idle(links);
    }
    pthread_mutex_unlock(&links->lock);
    return lent;
}

void postgres_links_return_place(postgres_links *links) {
    pthread_mutex_lock(&links->lock);
    links->places++;
    pthread_mutex_unlock(&links->lock);
}

postgres_links *postgres_links_new(postgres_store *store, postgres_link *first) {
    size_t places = (size_t)store_connections.value;
    postgres_links *links = allocate(sizeof *links + places * sizeof *links->idle);
    *links = (postgres_links){store, PTHREAD_MUTEX_INITIALIZER, .places = places, .link_count = 1};
    condition_init(&links->changed);
    links->idle[links->idle_count++] = first;
    return links;
}

void postgres_links_free(postgres_links *links) {
    discard_idle(links);
    pthread_cond_destroy(&links->changed);
    free(links);
}
