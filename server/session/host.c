#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "session/internal.h"

#define MEBIBYTE INT64_C(1048576)
#define SWEEP_INTERVAL SECOND

/* So that one sweep never holds up the next, or a stop, for long. */
enum { MOST_EXPIRY_BATCHES = 20 };

limit keep_days = {"keep_days", 30, 0, 36500, "days a session outlives its last move; 0: for ever"};
limit most_jobs = {"jobs", 100, 0, 100000, "jobs that are not over"};
limit most_jobs_per_client = {"jobs_per_client", 10, 0, 100000, "the same, for each client"};
limit runner_count = {"job_runners", 2, 0, 256, "jobs that this node runs at once"};
static limit table_bytes = {"table_bytes", 64 * MEBIBYTE, 0, 65536 * MEBIBYTE,
                            "memory for the table of recent sessions"};
static limit store_bytes = {"store_bytes", 10240 * MEBIBYTE, 1, INT64_C(1) << 50,
                            "size of the store past which nothing new is made"};

limit *const host_limits[] = {
    &keep_days,    &table_bytes,       &store_bytes, &most_jobs, &most_jobs_per_client,
    &runner_count, &store_connections, NULL,
};

int64_t expiry_of(int64_t touched_at) {
    return keep_days.value ? touched_at + keep_days.value * DAY : 0;
}

bool host_settle_overdue(host *host, problem *problem) {
    char id[ID_SIZE];
    store_status status;
    while ((status = store_find_overdue_result(host->store, store_now(host->store), id)) ==
           STORE_OK) {
        table_entry *entry = table_acquire(host->table, id);
        entry_refresh(host, entry, NULL, problem);
        table_release(host->table, entry);
        /* Refreshing closed the result, unless the session has expired or cannot be read. */
        if (problem->status == 503 || store_close_result(host->store, id) != STORE_OK) {
            return refuse_unavailable(problem);
        }
        problem_clear(problem);
    }
    return status == STORE_MISSING || refuse_unavailable(problem);
}

static void measure_store(host *host) {
    int64_t bytes;
    if (store_size(host->store, &bytes) == STORE_OK) {
        host->store_bytes = bytes;
    }
}

static void expire(host *host) {
    int64_t cutoff = store_now(host->store) - keep_days.value * DAY;
    for (int batch = 0; keep_days.value && batch < MOST_EXPIRY_BATCHES; batch++) {
        if (store_expire(host->store, cutoff) != STORE_OK) {
            break;
        }
    }
}

static void *sweep(void *argument) {
    host *host = argument;
    do {
        /* Results are settled first, so that no player expires with one still to be counted. */
        problem ignored = {0};
        if (host_settle_overdue(host, &ignored)) {
            expire(host);
        }
        problem_clear(&ignored);
        measure_store(host);
    } while (bell_wait(&host->sweep_bell, SWEEP_INTERVAL));
    return NULL;
}

host *host_start(const host_options *options) {
    host *host = allocate(sizeof *host);
    host->options = *options;
    host->store = options->store;
    host->table = table_new((size_t)table_bytes.value);
    measure_store(host);
    runners_start(host);
    bell_init(&host->sweep_bell);
    host->sweeper = thread_start("sweeper", sweep, host);
    return host;
}

void host_stop(host *host) {
    bell_stop(&host->sweep_bell);
    pthread_join(host->sweeper, NULL);
    bell_destroy(&host->sweep_bell);
    runners_stop(host->runners);
    table_free(host->table);
    free(host);
}

bool host_derive_seed(host *host, const char *label, char seed[HEX32_SIZE], problem *problem) {
    char fresh[HEX32_SIZE];
    char *key;
    token_draw(fresh);
    bool known = store_setting(host->store, "seed_key", fresh, &key) == STORE_OK;
    if (known) {
        token_derive(key, label, seed);
    }
    free(key);
    return known || refuse_unavailable(problem);
}

bool host_has_room(host *host, problem *problem) {
    return host->store_bytes < store_bytes.value ||
           refuse(problem, 503, "busy",
                  "The store is full, so nothing new can start until older sessions expire or are "
                  "deleted. Games in progress go on.");
}

host_usage host_current_usage(host *host) {
    table_usage cached = table_current_usage(host->table);
    return (host_usage){cached.entries, cached.bytes, host->store_bytes,
                        runners_busy(host->runners)};
}
