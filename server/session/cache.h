/* The sessions in memory: a cache over the store, by id, bounded in bytes.
 *
 * Those that are not in use are kept in classes by their size, the oldest first. When the cache is
 * full the class that holds most gives way, so a few huge sessions cannot push out thousands of
 * small ones. An entry in use is locked and never evicted, so the moves of one session take turns.
 */
#pragma once

#include <semaphore.h>
#include <sys/queue.h>

#include "base/hash.h"
#include "session/session.h"
#include "store/tables/sessions.h"

typedef struct cached_session {
    char id[ID_SIZE];
    session session;   /* empty until it is loaded */
    store_session row; /* as last read or written */
    bool is_contested; /* it has changed behind this copy's back, so it is read before each move */

    /* The cache's own. */
    sem_t lock; /* not a mutex, since a move is ended by another thread than began it */
    UT_hash_handle hh;
    TAILQ_ENTRY(cached_session) in_unused;
    size_t users;
    size_t bytes;
} cached_session;

typedef struct session_cache session_cache;

typedef struct cache_usage {
    size_t entries;
    size_t bytes;
} cache_usage;

session_cache *cache_new(size_t most_bytes);
void cache_free(session_cache *cache);

/* Locks the entry for an id, making an empty one if there is none. */
cached_session *cache_acquire(session_cache *cache, const char id[ID_SIZE]);

/* Unlocks it, from any thread. An entry whose session is empty is dropped, unless it is contested.
 */
void cache_release(session_cache *cache, cached_session *entry);

cache_usage cache_current_usage(session_cache *cache);
