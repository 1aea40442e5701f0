#include "http/internal.h"

#define MEBIBYTE INT64_C(1048576)

limit rate_limit = {"rate_limit", 100, 0, 1000000, "requests a second for each client; 0 is off"};
limit body_bytes = {"body_bytes", MEBIBYTE, 1024, 64 * MEBIBYTE, "size of a request's body"};
limit buffered_bytes = {"buffered_bytes", 128 * MEBIBYTE, MEBIBYTE, 65536 * MEBIBYTE,
                        "large bodies and replies in transit, all together"};
limit most_connections = {"connections", 10000, 1, 1000000, "open connections"};
limit idle_seconds = {"idle_seconds", 75, 1, 3600, "how long a connection may stay silent"};
limit request_seconds = {"request_seconds", 20, 1, 3600, "how long a request may take to arrive"};
limit loop_threads = {"loops", 2, 1, 64, "threads that read requests and send replies"};
limit moves_threads = {"workers", 128, 1, 1024, "threads for moves and other short calls"};
limit moves_queue = {"worker_queue", 8192, 1, 1000000, "requests that may queue for those threads"};
limit compute_threads = {"slots", 2, 1, 256, "threads for long computations"};
limit compute_queue = {"slot_queue", 256, 1, 100000, "requests that may queue for computation"};
limit most_held = {"waiting", 4096, 1, 1000000, "requests that may be held for a change"};

limit *const http_limits[] = {
    &rate_limit,   &body_bytes,      &buffered_bytes, &most_connections,
    &idle_seconds, &request_seconds, &loop_threads,   &moves_threads,
    &moves_queue,  &compute_threads, &compute_queue,  &most_held,
    NULL,
};
