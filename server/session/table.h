/* The session table: a cache over the store, by id, bounded in bytes.
 *
 *     buckets[hash of id] -> entry -> entry        every entry
 *     classes[size] -> oldest <-> ... <-> newest   those not in use, evicted from the left
 *
 * When it is full the size class that holds most gives way, so a few huge sessions cannot push out
 * thousands of small ones.
 * An entry in use is locked and never evicted, so the moves of one session take turns. */
#pragma once

#include <pthread.h>
#include <sys/queue.h>

#include "session/session.h"
#include "store/sessions.h"

typedef struct cached_session {
    char id[ID_SIZE];
    session session;   /* empty until it is loaded */
    store_session row; /* as last read or written */

    /* The table's own. */
    pthread_mutex_t lock;
    LIST_ENTRY(cached_session) in_bucket;
    TAILQ_ENTRY(cached_session) in_unused;
    size_t users;
    size_t bytes;
} cached_session;

typedef struct session_table session_table;

typedef struct table_usage {
    size_t entries;
    size_t bytes;
} table_usage;

session_table *table_new(size_t most_bytes);
void table_free(session_table *table);

/* Locks the entry for an id, making an empty one if there is none. */
cached_session *table_acquire(session_table *table, const char id[ID_SIZE]);

/* The same without waiting: NULL if there is no such entry, or it is in use. */
cached_session *table_acquire_unused(session_table *table, const char id[ID_SIZE]);

/* Unlocks it. An entry whose session is empty is dropped. */
void table_release(session_table *table, cached_session *entry);

table_usage table_current_usage(session_table *table);
