/* Threads that serve clients in turn, from a bounded queue.
 *
 * The next task is the oldest of whichever client has used the threads least of late, so a client
 * with one short task waits only for a thread to come free, however many long ones another has
 * queued. The last eighth of the threads are kept for clients that have few running. When the queue
 * is full, the client with the most places in it gives way. */
#pragma once

#include "http/shares.h"

typedef struct pool pool;

typedef struct pool_turn {
    struct account *account;
    int64_t guess;   /* at its cost, in microseconds */
    int64_t started; /* on clock_steady_microseconds() */
} pool_turn;

/* It lives inside its owner, and starts from {0}. */
typedef struct pool_task {
    TAILQ_ENTRY(pool_task) link;
    struct account *account; /* NULL unless it is queued */
    claim place;
    pool_turn turn; /* once it has started */
} pool_task;

typedef struct pool_options {
    const char *name;
    size_t threads;
    size_t most_queued;
    /* False if the task goes on elsewhere. It then counts as a busy thread until pool_finish(). */
    bool (*run)(pool_task *task);
    /* Gets a queued task that has lost its place, inside the pool_submit() of the one that took it.
     */
    void (*displaced)(pool_task *task);
    bool in_background; /* at a lower priority than moves */
} pool_options;

typedef struct pool_load {
    const char *name;
    size_t threads;
    size_t busy;
    size_t queued;
    uint64_t refusals;
    int64_t busy_microseconds;
} pool_load;

pool *pool_start(pool_options options);

/* False if there is no place for it. A task that is bounded in some other way needs none. */
bool pool_submit(pool *pool, pool_task *task, uint64_t client, bool needs_place);

/* Takes a task out of the queue. False if it is not there, because a thread has taken it. */
bool pool_withdraw(pool *pool, pool_task *task);

void pool_finish(pool *pool, pool_task *task);

pool_load pool_current_load(pool *pool);

/* Runs what is queued, ends the threads and frees the pool. */
void pool_stop(pool *pool);
