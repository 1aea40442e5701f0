#include "session/internal.h"

#define MEBIBYTE INT64_C(1048576)

limit most_jobs = {"jobs", 100, 0, 100000, "jobs that are not over"};
limit most_jobs_per_client = {"jobs_per_client", 10, 0, 100000, "the same, for each client"};
limit runner_count = {"job_runners", 2, 0, 256, "jobs that this node runs at once"};
limit table_bytes = {"table_bytes", 64 * MEBIBYTE, 0, 65536 * MEBIBYTE,
                     "memory for recent sessions"};
limit store_bytes = {"store_bytes", 10240 * MEBIBYTE, 1, INT64_C(1) << 50,
                     "size of the store past which nothing new is made"};

limit *const host_limits[] = {
    &keep_days,    &table_bytes,       &store_bytes, &most_jobs, &most_jobs_per_client,
    &runner_count, &store_connections, NULL,
};
