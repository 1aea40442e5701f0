#include "program/machine/memo.h"

#include <string.h>

#include "common/array.h"

static uint64_t hash_of(budget *work, const memo_key *key) {
    budget_spend(work, 15 + 4 * key->count);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(key->facts); i++) {
        hash = (hash + (uint64_t)key->facts[i]) * 0xD6E8FEB86659FD93U;
    }
    for (size_t i = 0; i < key->count; i++) {
        hash = value_hash(work, key->values[i], hash);
    }
    return hash ^ hash >> 32;
}

/* A large table misses the processor's caches. */
static uint64_t steps_to_reach(const memo *self) {
    return self->entry_count > 20000 ? 120 : 8;
}

static bool has_key(budget *work, const memo_entry *entry, const memo_key *key) {
    bool same = entry->count == key->count && !memcmp(entry->facts, key->facts, sizeof key->facts);
    for (size_t i = 0; same && i < key->count; i++) {
        same = value_same(work, entry->values[i], key->values[i]);
    }
    return same;
}

const memo_entry *memo_find(budget *work, const memo *self, memo_record *record,
                            const memo_key *key) {
    if (!record->has_entries || !self->buckets) {
        return NULL;
    }
    uint64_t hash = hash_of(work, key);
    for (const memo_entry *entry = self->buckets[hash & (self->bucket_count - 1)];;
         entry = entry->next) {
        budget_spend(work, steps_to_reach(self));
        if (!entry) {
            return NULL;
        }
        if (entry->hash == hash && has_key(work, entry, key)) {
            record->idle_bytes = 0;
            return entry;
        }
    }
}

static void link_entry(memo *self, memo_entry *entry) {
    memo_entry **bucket = &self->buckets[entry->hash & (self->bucket_count - 1)];
    entry->next = *bucket;
    *bucket = entry;
    self->entry_count++;
}

static void free_entry(budget *work, memo_entry *entry) {
    for (size_t i = 0; i < entry->count; i++) {
        value_drop(work, entry->values[i]);
    }
    value_drop(work, entry->result);
    budget_free(work, entry);
}

/* Moves the entries to other buckets, or frees them if there are none. */
static void move_entries(budget *work, memo *self, memo next) {
    budget_spend(work, self->bucket_count + 2 * self->entry_count * steps_to_reach(self));
    for (size_t i = 0; i < self->bucket_count; i++) {
        for (memo_entry *entry = self->buckets[i], *after; entry; entry = after) {
            after = entry->next;
            if (next.buckets) {
                link_entry(&next, entry);
            } else {
                free_entry(work, entry);
            }
        }
    }
    budget_free(work, self->buckets);
    *self = next;
}

void memo_empty(budget *work, memo *self) {
    move_entries(work, self, (memo){0});
}

void memo_store(budget *work, memo *self, memo_record *record, const memo_key *key, value result,
                int64_t height) {
    budget_spend(work, 30 + steps_to_reach(self));
    memo_entry *entry = budget_resize(work, NULL, sizeof *entry, key->count, sizeof(value));
    if (self->entry_count >= self->bucket_count) {
        size_t count = self->bucket_count ? 4 * self->bucket_count : 64;
        move_entries(work, self, (memo){budget_allocate_zeroed(work, count, sizeof entry), count});
    }
    *entry = (memo_entry){NULL, hash_of(work, key), value_share(result), height, {0}, key->count};
    memcpy(entry->facts, key->facts, sizeof key->facts);
    record->has_entries = true;
    record->idle_bytes += sizeof *entry + value_bytes(result);
    for (size_t i = 0; i < key->count; i++) {
        entry->values[i] = value_share(key->values[i]);
        record->idle_bytes += sizeof(value);
    }
    link_entry(self, entry);
}
