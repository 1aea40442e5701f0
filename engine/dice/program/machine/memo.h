/* What has been worked out already, so that it is not worked out again. Start from {0}.
 *
 * It is only a cache, and is emptied whenever the run is short of memory. */
#pragma once

#include "program/machine/value.h"

/* All that a result depends on. */
typedef struct memo_key {
    int64_t facts[4]; /* first what was done: an opcode, or less than 0 for a function */
    const value *values;
    size_t count;
} memo_key;

typedef struct memo_entry {
    struct memo_entry *next;
    uint64_t hash;
    value result;
    int64_t height; /* of a call: how many levels of calls it took, its own included */
    int64_t facts[4];
    size_t count;
    value values[];
} memo_entry;

typedef struct memo {
    memo_entry **buckets;
    size_t bucket_count;
    size_t entry_count;
} memo;

/* How one kind of work has fared in the memo. Start from {0}. */
typedef struct memo_record {
    bool has_entries;
    uint64_t idle_bytes; /* that it has stored since it last found anything */
} memo_record;

/* NULL, or an entry that lasts until memory is next taken. */
const memo_entry *memo_find(budget *work, const memo *self, memo_record *record,
                            const memo_key *key);

/* Work that is never asked for again would only fill memory. So the more that a kind has stored in
 * vain, the more steps a result must have taken to be stored. */
static inline bool memo_is_worthwhile(const memo_record *record, uint64_t steps) {
    return steps >= 120 + record->idle_bytes / 64;
}

void memo_store(budget *work, memo *self, memo_record *record, const memo_key *key, value result,
                int64_t height);

void memo_empty(budget *work, memo *self);
