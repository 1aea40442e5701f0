/* The queue of jobs. A runner holds a job by a lease that it keeps renewing; if it dies, the lease
 * lapses and any node may take the job. A job leaves the queue with the event that ends it. */
#pragma once

#include "store/store.h"

typedef struct store_lease {
    char id[ID_SIZE];
    int64_t number;
    int64_t attempts; /* this one included */
} store_lease;

/* Leases the oldest job that nobody holds, or is STORE_MISSING. */
store_status store_lease_job(store *store, int64_t now, int64_t until, store_lease *lease);

/* STORE_MISSING if the job has ended, or another runner has it. */
store_status store_renew_lease(store *store, const store_lease *lease, double progress,
                               int64_t until);

/* Hands a job back without counting the attempt. */
store_status store_release_lease(store *store, const store_lease *lease);
