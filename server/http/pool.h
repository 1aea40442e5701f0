/* Threads that take tasks, in order, from a bounded queue. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct pool pool;

typedef struct pool_options {
    const char *name;
    size_t threads;
    size_t most_queued;
    void (*run)(void *task);
    bool in_background; /* at a lower priority than moves */
} pool_options;

pool *pool_start(pool_options options);

/* False if the queue is full. */
bool pool_submit(pool *pool, void *task);

/* How many tasks wait for a thread. */
size_t pool_queued(pool *pool);

/* How many threads have a task. */
size_t pool_busy(pool *pool);

/* Runs what is queued, ends the threads and frees the pool. */
void pool_stop(pool *pool);
