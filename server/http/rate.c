/* A client is one number: the time at which its requests so far will have been paid for. Clients
 * hash to a set of a few entries, and a newcomer replaces whichever of them owes least, so the
 * heaviest users are the last to be forgotten. */
#include "http/rate.h"

#include <sodium.h>
#include <stdlib.h>

#include "base/memory.h"

enum { SETS = 8192, ENTRIES_PER_SET = 4 };

#define SECOND_NANOSECONDS INT64_C(1000000000)
#define BURST_NANOSECONDS (10 * SECOND_NANOSECONDS)

typedef struct entry {
    uint64_t client_hash;
    int64_t paid_until; /* nanoseconds */
} entry;

struct rate_limiter {
    int64_t cost; /* of a request, in nanoseconds */
    unsigned char key[crypto_shorthash_KEYBYTES];
    entry sets[SETS][ENTRIES_PER_SET];
};

rate_limiter *rate_limiter_new(int64_t per_second) {
    rate_limiter *limiter = allocate(sizeof *limiter);
    limiter->cost = per_second ? SECOND_NANOSECONDS / per_second : 0;
    crypto_shorthash_keygen(limiter->key);
    return limiter;
}

void rate_limiter_free(rate_limiter *limiter) {
    free(limiter);
}

static entry *find_entry(rate_limiter *limiter, uint64_t client) {
    uint64_t hash;
    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)&client, sizeof client,
                     limiter->key);
    entry *set = limiter->sets[hash % SETS];
    entry *lightest = set;
    for (entry *each = set; each < set + ENTRIES_PER_SET; each++) {
        if (each->client_hash == hash) {
            return each;
        }
        if (each->paid_until < lightest->paid_until) {
            lightest = each;
        }
    }
    *lightest = (entry){.client_hash = hash};
    return lightest;
}

bool rate_limiter_admits(rate_limiter *limiter, uint64_t client, int64_t now_microseconds) {
    if (!limiter->cost) {
        return true;
    }
    int64_t now = now_microseconds * 1000;
    entry *account = find_entry(limiter, client);
    int64_t paid_until = (account->paid_until > now ? account->paid_until : now) + limiter->cost;
    if (paid_until - now > BURST_NANOSECONDS) {
        return false;
    }
    account->paid_until = paid_until;
    return true;
}
