/* The queue of jobs. A runner holds a job by a lease that it keeps renewing; if it dies, the lease
 * lapses and any node may take the job. A job leaves the queue with the event that ends it. */
#pragma once

#include "store/store.h"

typedef struct store_lease {
    char id[ID_SIZE];
    int64_t number;
    int64_t attempts; /* this one included */
} store_lease;

/* Leases a job that nobody holds, for the client that has fewest running, or is STORE_MISSING. */
store_status store_lease_job(store *store, int64_t now, int64_t until, store_lease *lease);

/* A running job that should give way: its client has at least two more running than some client
 * whose job has been waiting. Of those it is the one with least work to lose. */
store_status store_find_job_to_pause(store *store, int64_t now, int64_t until,
                                     int64_t waiting_since, char id[ID_SIZE]);

/* STORE_MISSING if the job has ended, or another runner has it. */
store_status store_renew_lease(store *store, const store_lease *lease, double progress,
                               int64_t until);

/* Hands a job back without counting the attempt. */
store_status store_release_lease(store *store, const store_lease *lease);
