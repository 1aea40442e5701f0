/* Threads that serve clients in turn, from a bounded queue.
 *
 * The next task is the oldest of whichever client has used the threads least of late, so a client
 * with one short task waits only for a thread to come free, however many long ones another has
 * queued. The last eighth of the threads are kept for clients that have few running. When the queue
 * is full, the client with the most places in it gives way. */
#pragma once

#include "http/shares.h"

typedef struct crew crew;

typedef struct crew_turn {
    struct account *account;
    int64_t guess;   /* at its cost, in microseconds */
    int64_t started; /* on clock_steady_microseconds() */
} crew_turn;

/* It lives inside its owner, and starts from {0}. */
typedef struct crew_task {
    TAILQ_ENTRY(crew_task) link;
    struct account *account; /* NULL unless it is queued */
    claim place;
    crew_turn turn; /* once it has started */
} crew_task;

typedef struct crew_options {
    const char *name;
    size_t threads;
    size_t most_queued;
    /* False if the task goes on elsewhere. It then counts as a busy thread until crew_finish(). */
    bool (*run)(crew_task *task);
    /* Gets a queued task that has lost its place, inside the crew_submit() of the one that took it.
     */
    void (*displaced)(crew_task *task);
    bool in_background; /* at a lower priority than moves */
} crew_options;

typedef struct crew_load {
    const char *name;
    size_t threads;
    size_t busy;
    size_t queued;
    uint64_t refusals;
    int64_t busy_microseconds;
} crew_load;

crew *crew_start(crew_options options);

/* False if there is no place for it. A task that is bounded in some other way needs none. */
bool crew_submit(crew *crew, crew_task *task, uint64_t client, bool needs_place);

/* Takes a task out of the queue. False if it is not there, because a thread has taken it. */
bool crew_withdraw(crew *crew, crew_task *task);

void crew_finish(crew *crew, crew_task *task);

crew_load crew_current_load(crew *crew);

/* Runs what is queued, ends the threads and frees the crew. */
void crew_stop(crew *crew);
