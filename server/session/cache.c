#include "session/cache.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/thread.h"

enum { SIZE_CLASSES = 5, SMALLEST_CLASS_BYTES = 8 << 10, CLASS_RATIO = 8 };

typedef struct size_class {
    TAILQ_HEAD(, cached_session) unused; /* the oldest first */
    size_t bytes;                        /* of those */
} size_class;

struct session_cache {
    pthread_mutex_t lock;
    cached_session *by_id;
    size_class classes[SIZE_CLASSES];
    cache_usage usage;
    size_t most_bytes;
};

session_cache *cache_new(size_t most_bytes) {
    session_cache *cache = allocate(sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    cache->most_bytes = most_bytes;
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        TAILQ_INIT(&cache->classes[i].unused);
    }
    return cache;
}

static void remove_entry(session_cache *cache, cached_session *entry) {
    // NOLINTNEXTLINE(clang-analyzer-*): it loses track of the hash table
    HASH_DEL(cache->by_id, entry);
    cache->usage.entries--;
    cache->usage.bytes -= entry->bytes;
    session_clear(&entry->session);
    sem_destroy(&entry->lock);
    free(entry);
}

static size_class *class_of(session_cache *cache, const cached_session *entry) {
    size_t index = 0;
    for (size_t most = SMALLEST_CLASS_BYTES; entry->bytes > most && index + 1 < SIZE_CLASSES;
         most *= CLASS_RATIO) {
        index++;
    }
    return &cache->classes[index];
}

static void mark_unused(session_cache *cache, cached_session *entry) {
    size_class *class = class_of(cache, entry);
    TAILQ_INSERT_TAIL(&class->unused, entry, in_unused);
    class->bytes += entry->bytes;
}

static void mark_used(size_class *class, cached_session *entry) {
    TAILQ_REMOVE(&class->unused, entry, in_unused);
    class->bytes -= entry->bytes;
}

static void evict_down_to(session_cache *cache, size_t bytes) {
    while (cache->usage.bytes > bytes) {
        size_class *fullest = cache->classes;
        for (size_class *each = cache->classes; each < cache->classes + SIZE_CLASSES; each++) {
            fullest = each->bytes > fullest->bytes ? each : fullest;
        }
        cached_session *oldest = TAILQ_FIRST(&fullest->unused);
        if (!oldest) {
            break;
        }
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it loses track of the list
        mark_used(fullest, oldest);
        remove_entry(cache, oldest);
    }
}

void cache_free(session_cache *cache) {
    evict_down_to(cache, 0);
    free(cache);
}

cached_session *cache_acquire(session_cache *cache, const char id[ID_SIZE]) {
    cached_session *entry;
    pthread_mutex_lock(&cache->lock);
    HASH_FIND(hh, cache->by_id, id, ID_SIZE - 1, entry);
    if (!entry) {
        entry = allocate(sizeof *entry);
        memcpy(entry->id, id, ID_SIZE);
        sem_init(&entry->lock, 0, 1);
        HASH_ADD(hh, cache->by_id, id, ID_SIZE - 1, entry);
        cache->usage.entries++;
    } else if (!entry->users) {
        mark_used(class_of(cache, entry), entry);
    }
    entry->users++;
    pthread_mutex_unlock(&cache->lock);
    semaphore_wait(&entry->lock);
    return entry;
}

void cache_release(session_cache *cache, cached_session *entry) {
    size_t bytes = sizeof *entry + session_size(&entry->session);
    bool is_worth_keeping = entry->session.kind || entry->is_contested;
    pthread_mutex_lock(&cache->lock);
    sem_post(&entry->lock);
    cache->usage.bytes += bytes - entry->bytes;
    entry->bytes = bytes;
    if (--entry->users == 0) {
        if (is_worth_keeping && bytes <= cache->most_bytes) {
            mark_unused(cache, entry);
        } else {
            remove_entry(cache, entry);
        }
    }
    evict_down_to(cache, cache->most_bytes);
    pthread_mutex_unlock(&cache->lock);
}

cache_usage cache_current_usage(session_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    cache_usage usage = cache->usage;
    pthread_mutex_unlock(&cache->lock);
    return usage;
}
