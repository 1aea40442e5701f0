#include "session/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { BYTES_PER_BUCKET = 1024, SIZE_CLASSES = 5, SMALLEST_CLASS_BYTES = 8 << 10, CLASS_RATIO = 8 };

typedef LIST_HEAD(bucket, cached_session) bucket;

typedef struct size_class {
    TAILQ_HEAD(, cached_session) unused; /* the oldest first */
    size_t bytes;                        /* of those */
} size_class;

struct session_table {
    pthread_mutex_t lock;
    bucket *buckets;
    size_t bucket_count;
    size_class classes[SIZE_CLASSES];
    table_usage usage;
    size_t most_bytes;
};

session_table *table_new(size_t most_bytes) {
    session_table *table = allocate(sizeof *table);
    pthread_mutex_init(&table->lock, NULL);
    table->bucket_count = most_bytes / BYTES_PER_BUCKET + 1;
    table->buckets = allocate(table->bucket_count * sizeof *table->buckets);
    table->most_bytes = most_bytes;
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        TAILQ_INIT(&table->classes[i].unused);
    }
    return table;
}

/* An id is a hash already, and one that clients cannot choose. */
static bucket *bucket_of(session_table *table, const char id[ID_SIZE]) {
    return &table->buckets[strtoull(id + ID_SIZE / 2, NULL, 16) % table->bucket_count];
}

static void remove_entry(session_table *table, cached_session *entry) {
    LIST_REMOVE(entry, in_bucket);
    table->usage.entries--;
    table->usage.bytes -= entry->bytes;
    session_clear(&entry->session);
    pthread_mutex_destroy(&entry->lock);
    free(entry);
}

static size_class *class_of(session_table *table, const cached_session *entry) {
    size_t index = 0;
    for (size_t most = SMALLEST_CLASS_BYTES; entry->bytes > most && index + 1 < SIZE_CLASSES;
         most *= CLASS_RATIO) {
        index++;
    }
    return &table->classes[index];
}

static void mark_unused(session_table *table, cached_session *entry) {
    size_class *class = class_of(table, entry);
    TAILQ_INSERT_TAIL(&class->unused, entry, in_unused);
    class->bytes += entry->bytes;
}

static void mark_used(size_class *class, cached_session *entry) {
    TAILQ_REMOVE(&class->unused, entry, in_unused);
    class->bytes -= entry->bytes;
}

static void evict_down_to(session_table *table, size_t bytes) {
    while (table->usage.bytes > bytes) {
        size_class *fullest = table->classes;
        for (size_class *each = table->classes; each < table->classes + SIZE_CLASSES; each++) {
            fullest = each->bytes > fullest->bytes ? each : fullest;
        }
        cached_session *oldest = TAILQ_FIRST(&fullest->unused);
        if (!oldest) {
            break;
        }
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it loses track of the list
        mark_used(fullest, oldest);
        remove_entry(table, oldest);
    }
}

void table_free(session_table *table) {
    evict_down_to(table, 0);
    free(table->buckets);
    free(table);
}

static cached_session *find_entry(bucket *bucket, const char id[ID_SIZE]) {
    cached_session *entry = LIST_FIRST(bucket);
    while (entry && strcmp(entry->id, id) != 0) {
        entry = LIST_NEXT(entry, in_bucket);
    }
    return entry;
}

cached_session *table_acquire(session_table *table, const char id[ID_SIZE]) {
    bucket *bucket = bucket_of(table, id);
    pthread_mutex_lock(&table->lock);
    cached_session *entry = find_entry(bucket, id);
    if (!entry) {
        entry = allocate(sizeof *entry);
        memcpy(entry->id, id, ID_SIZE);
        pthread_mutex_init(&entry->lock, NULL);
        LIST_INSERT_HEAD(bucket, entry, in_bucket);
        table->usage.entries++;
    } else if (!entry->users) {
        mark_used(class_of(table, entry), entry);
    }
    entry->users++;
    pthread_mutex_unlock(&table->lock);
    pthread_mutex_lock(&entry->lock);
    return entry;
}

cached_session *table_acquire_unused(session_table *table, const char id[ID_SIZE]) {
    bucket *bucket = bucket_of(table, id);
    pthread_mutex_lock(&table->lock);
    cached_session *entry = find_entry(bucket, id);
    bool is_ours = entry && !entry->users && pthread_mutex_trylock(&entry->lock) == 0;
    if (is_ours) {
        mark_used(class_of(table, entry), entry);
        entry->users++;
    }
    pthread_mutex_unlock(&table->lock);
    return is_ours ? entry : NULL;
}

void table_release(session_table *table, cached_session *entry) {
    size_t bytes = sizeof *entry + session_size(&entry->session);
    pthread_mutex_unlock(&entry->lock);

    pthread_mutex_lock(&table->lock);
    table->usage.bytes += bytes - entry->bytes;
    entry->bytes = bytes;
    if (--entry->users == 0) {
        if (entry->session.kind && bytes <= table->most_bytes) {
            mark_unused(table, entry);
        } else {
            remove_entry(table, entry);
        }
    }
    evict_down_to(table, table->most_bytes);
    pthread_mutex_unlock(&table->lock);
}

table_usage table_current_usage(session_table *table) {
    pthread_mutex_lock(&table->lock);
    table_usage usage = table->usage;
    pthread_mutex_unlock(&table->lock);
    return usage;
}
