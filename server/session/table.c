#include "session/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { BYTES_PER_BUCKET = 1024 };

typedef LIST_HEAD(bucket, table_entry) bucket;

struct session_table {
    pthread_mutex_t lock;
    bucket *buckets;
    size_t bucket_count;
    TAILQ_HEAD(, table_entry) unused;
    table_usage usage;
    size_t most_bytes;
};

session_table *table_new(size_t most_bytes) {
    session_table *table = allocate(sizeof *table);
    pthread_mutex_init(&table->lock, NULL);
    table->bucket_count = most_bytes / BYTES_PER_BUCKET + 1;
    table->buckets = allocate(table->bucket_count * sizeof *table->buckets);
    table->most_bytes = most_bytes;
    TAILQ_INIT(&table->unused);
    return table;
}

/* An id is a hash already, and one that clients cannot choose. */
static bucket *bucket_of(session_table *table, const char id[ID_SIZE]) {
    return &table->buckets[strtoull(id + ID_SIZE / 2, NULL, 16) % table->bucket_count];
}

static void remove_entry(session_table *table, table_entry *entry) {
    LIST_REMOVE(entry, in_bucket);
    table->usage.entries--;
    table->usage.bytes -= entry->bytes;
    session_clear(&entry->session);
    pthread_mutex_destroy(&entry->lock);
    free(entry);
}

static void evict_down_to(session_table *table, size_t bytes) {
    for (table_entry *oldest = TAILQ_FIRST(&table->unused), *next;
         oldest && table->usage.bytes > bytes; oldest = next) {
        next = TAILQ_NEXT(oldest, in_unused);
        TAILQ_REMOVE(&table->unused, oldest, in_unused);
        remove_entry(table, oldest);
    }
}

void table_free(session_table *table) {
    evict_down_to(table, 0);
    free(table->buckets);
    free(table);
}

table_entry *table_acquire(session_table *table, const char id[ID_SIZE]) {
    bucket *bucket = bucket_of(table, id);
    pthread_mutex_lock(&table->lock);
    table_entry *entry = LIST_FIRST(bucket);
    while (entry && strcmp(entry->id, id) != 0) {
        entry = LIST_NEXT(entry, in_bucket);
    }
    if (!entry) {
        entry = allocate(sizeof *entry);
        memcpy(entry->id, id, ID_SIZE);
        pthread_mutex_init(&entry->lock, NULL);
        LIST_INSERT_HEAD(bucket, entry, in_bucket);
        table->usage.entries++;
    } else if (!entry->users) {
        TAILQ_REMOVE(&table->unused, entry, in_unused);
    }
    entry->users++;
    pthread_mutex_unlock(&table->lock);
    pthread_mutex_lock(&entry->lock);
    return entry;
}

void table_release(session_table *table, table_entry *entry) {
    size_t bytes = sizeof *entry + session_size(&entry->session);
    pthread_mutex_unlock(&entry->lock);

    pthread_mutex_lock(&table->lock);
    table->usage.bytes += bytes - entry->bytes;
    entry->bytes = bytes;
    if (--entry->users == 0) {
        if (entry->session.kind) {
            TAILQ_INSERT_TAIL(&table->unused, entry, in_unused);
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
