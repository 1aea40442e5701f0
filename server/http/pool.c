/* This is start-time fair queueing (Goyal, Vin and Cheng, 1996). Each client has an account of the
 * time that its tasks have taken, and the lowest account goes next. The pool's `level` is the
 * highest account that has had a turn. A client that comes back starts from there, so that staying
 * away saves nothing up, and an account that the level has passed can be forgotten. */
#include "http/pool.h"

#include <search.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"

enum { MOST_RESTING = 4096, FIRST_GUESS_MICROSECONDS = 1000 };

/* Added to the rank of a client that may not have a reserved thread. */
#define BEHIND_ALL (INT64_MAX / 2)

typedef struct account {
    uint64_t client;
    pool *pool;
    int64_t used;      /* microseconds, with a guess for each task that is running */
    int64_t last_cost; /* that guess */
    size_t running;
    TAILQ_HEAD(, pool_task) tasks;
    priority_item in_line; /* while it has tasks queued */
    priority_item at_rest; /* while it has none queued or running */
} account;

struct pool {
    pool_options options;
    size_t reserved; /* threads */
    pthread_t *threads;

    pthread_mutex_t lock; /* over all below, and the tasks that are queued */
    pthread_cond_t has_work;
    size_t sleeping;
    bool is_waking; /* a thread has been signalled, and has yet to run */
    void *accounts; /* a tree of <search.h> */
    priority_queue line;
    priority_queue resting;
    int64_t level;
    shares places;
    pool_load load;
    bool stopping;
};

static account *find_account(pool *pool, uint64_t client) {
    account **found = tfind(&client, &pool->accounts, compare_clients);
    if (found) {
        return *found;
    }
    account *added = allocate(sizeof *added);
    *added = (account){client, pool, .last_cost = FIRST_GUESS_MICROSECONDS};
    TAILQ_INIT(&added->tasks);
    must_have(tsearch(added, &pool->accounts, compare_clients));
    return added;
}

static bool has_many_running(const pool *pool, const account *account) {
    return pool->reserved && account->running >= pool->reserved;
}

/* Puts an account that has changed where it now belongs. */
static void file_account(pool *pool, account *account) {
    if (!TAILQ_EMPTY(&account->tasks)) {
        priority_remove(&pool->resting, &account->at_rest);
        priority_set(&pool->line, &account->in_line,
                     account->used + (has_many_running(pool, account) ? BEHIND_ALL : 0));
        return;
    }
    priority_remove(&pool->line, &account->in_line);
    if (!account->running) {
        priority_set(&pool->resting, &account->at_rest, account->used);
    }
}

/* When the pool has nothing to do, nobody has been kept waiting, and all debts are forgiven. */
static void forget_accounts(pool *pool) {
    bool idle = !pool->load.busy && !pool->load.queued;
    for (priority_item *least; (least = priority_first(&pool->resting));) {
        if (!idle && least->rank > pool->level && pool->resting.count <= MOST_RESTING) {
            break;
        }
        account *forgotten = OWNER_OF(least, account, at_rest);
        priority_remove(&pool->resting, least);
        tdelete(forgotten, &pool->accounts, compare_clients);
        free(forgotten);
    }
}

static void unqueue(pool *pool, pool_task *task) {
    TAILQ_REMOVE(&task->account->tasks, task, link);
    shares_release(&pool->places, &task->place);
    pool->load.queued--;
    file_account(pool, task->account);
    task->account = NULL;
}

/* The account whose turn it is, or NULL if no task may start now. */
static account *next_in_line(const pool *pool) {
    priority_item *first =
        pool->load.busy < pool->options.threads ? priority_first(&pool->line) : NULL;
    account *next = first ? OWNER_OF(first, account, in_line) : NULL;
    bool only_reserved_are_free = pool->load.busy + pool->reserved >= pool->options.threads;
    return next && only_reserved_are_free && has_many_running(pool, next) ? NULL : next;
}

/* Threads are woken one at a time, each by the last. A burst of quick tasks then needs few of them,
 * and the thread that submits it makes one system call. */
static void unlock_and_wake(pool *pool) {
    bool needed = pool->sleeping && !pool->is_waking && next_in_line(pool);
    pool->is_waking |= needed;
    pthread_mutex_unlock(&pool->lock);
    if (needed) {
        pthread_cond_signal(&pool->has_work);
    }
}

static void end_turn(pool *pool, pool_turn turn) {
    account *account = turn.account;
    int64_t cost = clock_steady_microseconds() - turn.started + 1;
    account->used += cost - turn.guess;
    account->last_cost = cost;
    account->running--;
    pool->load.busy--;
    pool->load.busy_microseconds += cost;
    file_account(pool, account);
    forget_accounts(pool);
}

/* The caller holds the lock, which is let go while the task runs. */
static void take_turn(pool *pool, account *account) {
    pool_task *task = TAILQ_FIRST(&account->tasks);
    pool_turn turn = task->turn =
        (pool_turn){account, account->last_cost, clock_steady_microseconds()};
    pool->level = account->used > pool->level ? account->used : pool->level;
    account->used += turn.guess;
    account->running++;
    pool->load.busy++;
    unqueue(pool, task);
    unlock_and_wake(pool);

    bool is_done = pool->options.run(task); /* after which the task may be gone */
    pthread_mutex_lock(&pool->lock);
    if (is_done) {
        end_turn(pool, turn);
    }
}

void pool_finish(pool *pool, pool_task *task) {
    pthread_mutex_lock(&pool->lock);
    end_turn(pool, task->turn);
    unlock_and_wake(pool);
}

static void *work(void *argument) {
    pool *pool = argument;
    if (pool->options.in_background) {
        thread_yield_to_moves();
    }
    pthread_mutex_lock(&pool->lock);
    for (account *next; (next = next_in_line(pool)) || !pool->stopping;) {
        if (next) {
            take_turn(pool, next);
        } else {
            pool->sleeping++;
            pthread_cond_wait(&pool->has_work, &pool->lock);
            pool->sleeping--;
            pool->is_waking = false;
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool give_up_place(claim *place) {
    pool_task *task = OWNER_OF(place, pool_task, place);
    pool *pool = task->account->pool;
    unqueue(pool, task);
    pool->options.displaced(task);
    return true;
}

pool *pool_start(pool_options options) {
    pool *started = allocate(sizeof *started);
    *started = (pool){
        .options = options,
        .reserved = options.threads / 8,
        .threads = allocate(options.threads * sizeof(pthread_t)),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_work = PTHREAD_COND_INITIALIZER,
        .places = {options.most_queued, give_up_place},
        .load = {options.name, options.threads},
    };
    for (size_t i = 0; i < options.threads; i++) {
        started->threads[i] = thread_start(options.name, work, started);
    }
    return started;
}

static void enqueue(pool *pool, pool_task *task, account *account) {
    if (TAILQ_EMPTY(&account->tasks) && account->used < pool->level) {
        account->used = pool->level;
    }
    task->account = account;
    TAILQ_INSERT_TAIL(&account->tasks, task, link);
    pool->load.queued++;
    file_account(pool, account);
}

bool pool_submit(pool *pool, pool_task *task, uint64_t client, bool needs_place) {
    pthread_mutex_lock(&pool->lock);
    bool has_place = shares_take(&pool->places, &task->place, client, needs_place);
    if (has_place) {
        enqueue(pool, task, find_account(pool, client));
    }
    unlock_and_wake(pool);
    return has_place;
}

bool pool_withdraw(pool *pool, pool_task *task) {
    pthread_mutex_lock(&pool->lock);
    bool is_queued = task->account != NULL;
    if (is_queued) {
        unqueue(pool, task);
    }
    pthread_mutex_unlock(&pool->lock);
    return is_queued;
}

pool_load pool_current_load(pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool_load load = pool->load;
    load.refusals = pool->places.refusals;
    pthread_mutex_unlock(&pool->lock);
    return load;
}

void pool_stop(pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->options.threads; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    forget_accounts(pool);
    priority_free(&pool->line);
    priority_free(&pool->resting);
    shares_free(&pool->places);
    free(pool->threads);
    free(pool);
}
