/* This is start-time fair queueing (Goyal, Vin and Cheng, 1996). Each client has an account of the
 * time that its tasks have taken, and the lowest account goes next. The crew's `level` is the
 * highest account that has had a turn. A client that comes back starts from there, so that staying
 * away saves nothing up, and an account that the level has passed can be forgotten. */
#include "http/crew.h"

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
    crew *crew;
    int64_t used;      /* microseconds, with a guess for each task that is running */
    int64_t last_cost; /* that guess */
    size_t running;
    TAILQ_HEAD(, crew_task) tasks;
    priority_item in_line; /* while it has tasks queued */
    priority_item at_rest; /* while it has none queued or running */
} account;

struct crew {
    crew_options options;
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
    crew_load load;
    bool stopping;
};

static account *find_account(crew *crew, uint64_t client) {
    account **found = tfind(&client, &crew->accounts, compare_clients);
    if (found) {
        return *found;
    }
    account *added = allocate(sizeof *added);
    *added = (account){client, crew, .last_cost = FIRST_GUESS_MICROSECONDS};
    TAILQ_INIT(&added->tasks);
    must_have(tsearch(added, &crew->accounts, compare_clients));
    return added;
}

static bool has_many_running(const crew *crew, const account *account) {
    return crew->reserved && account->running >= crew->reserved;
}

/* Puts an account that has changed where it now belongs. */
static void file_account(crew *crew, account *account) {
    if (!TAILQ_EMPTY(&account->tasks)) {
        priority_remove(&crew->resting, &account->at_rest);
        priority_set(&crew->line, &account->in_line,
                     account->used + (has_many_running(crew, account) ? BEHIND_ALL : 0));
        return;
    }
    priority_remove(&crew->line, &account->in_line);
    if (!account->running) {
        priority_set(&crew->resting, &account->at_rest, account->used);
    }
}

/* When the crew has nothing to do, nobody has been kept waiting, and all debts are forgiven. */
static void forget_accounts(crew *crew) {
    bool idle = !crew->load.busy && !crew->load.queued;
    for (priority_item *least; (least = priority_first(&crew->resting));) {
        if (!idle && least->rank > crew->level && crew->resting.count <= MOST_RESTING) {
            break;
        }
        account *forgotten = OWNER_OF(least, account, at_rest);
        priority_remove(&crew->resting, least);
        tdelete(forgotten, &crew->accounts, compare_clients);
        free(forgotten);
    }
}

static void unqueue(crew *crew, crew_task *task) {
    TAILQ_REMOVE(&task->account->tasks, task, link);
    shares_release(&crew->places, &task->place);
    crew->load.queued--;
    file_account(crew, task->account);
    task->account = NULL;
}

/* The account whose turn it is, or NULL if no task may start now. */
static account *next_in_line(const crew *crew) {
    priority_item *first =
        crew->load.busy < crew->options.threads ? priority_first(&crew->line) : NULL;
    account *next = first ? OWNER_OF(first, account, in_line) : NULL;
    bool only_reserved_are_free = crew->load.busy + crew->reserved >= crew->options.threads;
    return next && only_reserved_are_free && has_many_running(crew, next) ? NULL : next;
}

/* Threads are woken one at a time, each by the last. A burst of quick tasks then needs few of them,
 * and the thread that submits it makes one system call. */
static void unlock_and_wake(crew *crew) {
    bool needed = crew->sleeping && !crew->is_waking && next_in_line(crew);
    crew->is_waking |= needed;
    pthread_mutex_unlock(&crew->lock);
    if (needed) {
        pthread_cond_signal(&crew->has_work);
    }
}

static void end_turn(crew *crew, crew_turn turn) {
    account *account = turn.account;
    int64_t cost = clock_steady_microseconds() - turn.started + 1;
    account->used += cost - turn.guess;
    account->last_cost = cost;
    account->running--;
    crew->load.busy--;
    crew->load.busy_microseconds += cost;
    file_account(crew, account);
    forget_accounts(crew);
}

/* The caller holds the lock, which is let go while the task runs. */
static void take_turn(crew *crew, account *account) {
    crew_task *task = TAILQ_FIRST(&account->tasks);
    crew_turn turn = task->turn =
        (crew_turn){account, account->last_cost, clock_steady_microseconds()};
    crew->level = account->used > crew->level ? account->used : crew->level;
    account->used += turn.guess;
    account->running++;
    crew->load.busy++;
    unqueue(crew, task);
    unlock_and_wake(crew);

    bool is_done = crew->options.run(task); /* after which the task may be gone */
    pthread_mutex_lock(&crew->lock);
    if (is_done) {
        end_turn(crew, turn);
    }
}

void crew_finish(crew *crew, crew_task *task) {
    pthread_mutex_lock(&crew->lock);
    end_turn(crew, task->turn);
    unlock_and_wake(crew);
}

static void *work(void *argument) {
    crew *crew = argument;
    if (crew->options.in_background) {
        thread_yield_to_moves();
    }
    pthread_mutex_lock(&crew->lock);
    for (account *next; (next = next_in_line(crew)) || !crew->stopping;) {
        if (next) {
            take_turn(crew, next);
        } else {
            crew->sleeping++;
            pthread_cond_wait(&crew->has_work, &crew->lock);
            crew->sleeping--;
            crew->is_waking = false;
        }
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static bool give_up_place(claim *place) {
    crew_task *task = OWNER_OF(place, crew_task, place);
    crew *crew = task->account->crew;
    unqueue(crew, task);
    crew->options.displaced(task);
    return true;
}

crew *crew_start(crew_options options) {
    crew *started = allocate(sizeof *started);
    *started = (crew){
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

static void enqueue(crew *crew, crew_task *task, account *account) {
    if (TAILQ_EMPTY(&account->tasks) && account->used < crew->level) {
        account->used = crew->level;
    }
    task->account = account;
    TAILQ_INSERT_TAIL(&account->tasks, task, link);
    crew->load.queued++;
    file_account(crew, account);
}

bool crew_submit(crew *crew, crew_task *task, uint64_t client, bool needs_place) {
    pthread_mutex_lock(&crew->lock);
    bool has_place = shares_take(&crew->places, &task->place, client, needs_place);
    if (has_place) {
        enqueue(crew, task, find_account(crew, client));
    }
    unlock_and_wake(crew);
    return has_place;
}

bool crew_withdraw(crew *crew, crew_task *task) {
    pthread_mutex_lock(&crew->lock);
    bool is_queued = task->account != NULL;
    if (is_queued) {
        unqueue(crew, task);
    }
    pthread_mutex_unlock(&crew->lock);
    return is_queued;
}

crew_load crew_current_load(crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew_load load = crew->load;
    load.refusals = crew->places.refusals;
    pthread_mutex_unlock(&crew->lock);
    return load;
}

void crew_stop(crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->stopping = true;
    pthread_cond_broadcast(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    for (size_t i = 0; i < crew->options.threads; i++) {
        pthread_join(crew->threads[i], NULL);
    }
    forget_accounts(crew);
    priority_free(&crew->line);
    priority_free(&crew->resting);
    shares_free(&crew->places);
    free(crew->threads);
    free(crew);
}
