/* Running jobs. Each runner leases a job, works on a private copy of its session, and appends the
 * event that ends it; the first end that is stored wins. A job's work cannot always be interrupted,
 * so one more thread, the keeper, renews the leases and stores the progress. It also pauses a job
 * whose client has more than its share of the runners, and that job later starts again. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/memory.h"
#include "session/internal.h"
#include "store/tables/jobs.h"

#define RENEWAL_INTERVAL (SECOND / 2)
#define POLL_INTERVAL SECOND
#define LEASE_TIME (5 * SECOND)

/* A job that has waited this long has been passed over by any idle runner, on any node. */
#define PATIENCE (POLL_INTERVAL + RENEWAL_INTERVAL)

/* A job that has outlived this many runners is probably what kills them. */
enum { MOST_LAPSES = 3 };

typedef struct runner {
    runners *team;
    pthread_t thread;
    store_lease lease; /* under the team's lock; the id is empty between jobs */
    _Atomic double progress;
    atomic_bool dismissed; /* the job has ended, must give way, or is someone else's now */
} runner;

struct runners {
    host *host;
    pthread_mutex_t lock;
    waker work_bell;
    waker keeper_bell;
    pthread_t keeper;
    atomic_bool stopping;
    size_t count;
    runner members[];
};

static bool report(void *context, double progress) {
    runner *runner = context;
    runner->progress = progress;
    return !runner->dismissed && !runner->team->stopping;
}

/* A job that cannot be read leaves the queue, or it would be leased for ever. */
static bool load_job(host *host, const char *id, session *job) {
    store_session row;
    store_status status = session_load_header(host, id, &row, job);
    if (status == STORE_CONFLICT || (status == STORE_OK && !job->kind->job_move)) {
        log_error("session_unreadable", json_pack("{ss}", "id", id));
        store_end_session(host->store, id, &(store_ending){"failed", store_now(host->store)});
        return false;
    }
    return status == STORE_OK;
}

/* The reply that ends the job, or NULL if the work was told to stop. */
static json_t *work(runner *runner, const session *job, const json_t *request, int64_t attempts) {
    problem failure = {0};
    json_t *reply = NULL;
    if (attempts > MOST_LAPSES) {
        problem_set(&failure, 500, "job_abandoned",
                    "The server running this job was lost %d times, so it is not tried again.",
                    MOST_LAPSES);
    } else {
        session_turn turn = {.report = report, .context = runner};
        const session_move *move = session_kind_move(job->kind, job->kind->job_move);
        reply = session_decide(job, move, request, &turn, &failure);
    }
    if (!reply && report(runner, runner->progress)) {
        reply = session_reply(
            job, json_pack("{ss so}", "status", "failed", "problem", problem_to_json(&failure)));
    }
    problem_clear(&failure);
    return reply;
}

/* False if the store could not say whether the job is over. */
static bool store_end(host *host, const char *id, json_t *request, json_t *reply) {
    problem failure = {0};
    cached_session *cached = cache_acquire(host->cache, id);
    session_turn turn = {.at = store_now(host->store), .seat = OWNERS_SEAT};
    while (!failure.status && cached_refresh(host, cached, NULL, &failure) &&
           !session_is_over(&cached->session)) {
        event_append(host, cached,
                     &(decided_move){cached->session.kind->job_move, request, reply, turn},
                     &failure);
    }
    cache_release(host->cache, cached);
    bool settled = failure.status != 503;
    problem_clear(&failure);
    return settled;
}

static void set_lease(runner *runner, store_lease lease) {
    pthread_mutex_lock(&runner->team->lock);
    runner->lease = lease;
    runner->progress = 0;
    runner->dismissed = false;
    pthread_mutex_unlock(&runner->team->lock);
}

static void run_job(runner *runner, store_lease lease) {
    runners *team = runner->team;
    session job = {0};
    json_t *request = json_object();
    set_lease(runner, lease);
    json_t *reply =
        load_job(team->host, lease.id, &job) ? work(runner, &job, request, lease.attempts) : NULL;
    /* The result was dear, so it waits for a store that is down. */
    for (bool waiting = reply != NULL; waiting;) {
        waiting = !store_end(team->host, lease.id, request, reply) && !runner->dismissed &&
                  waker_wait(&team->work_bell, POLL_INTERVAL);
    }
    bool unfinished = team->stopping || runner->dismissed;
    set_lease(runner, (store_lease){0});
    if (unfinished) {
        store_release_lease(team->host->store, &lease);
    }
    json_decref(reply);
    json_decref(request);
    session_clear(&job);
}

static void *run_jobs(void *argument) {
    runner *runner = argument;
    store *store = runner->team->host->store;
    thread_yield_to_moves();
    for (int64_t rest = 0; waker_wait(&runner->team->work_bell, rest);) {
        store_lease lease;
        int64_t now = store_now(store);
        bool leased = store_lease_job(store, now, now + LEASE_TIME, &lease) == STORE_OK;
        if (leased) {
            waker_wake(&runner->team->work_bell); /* there may be more for the others */
            run_job(runner, lease);
        }
        rest = leased ? 0 : POLL_INTERVAL;
    }
    return NULL;
}

static void renew(runner *runner) {
    runners *team = runner->team;
    store *store = team->host->store;
    pthread_mutex_lock(&team->lock);
    store_lease lease = runner->lease;
    double progress = runner->progress;
    pthread_mutex_unlock(&team->lock);
    if (*lease.id && store_renew_lease(store, &lease, progress, store_now(store) + LEASE_TIME) ==
                         STORE_MISSING) {
        pthread_mutex_lock(&team->lock);
        if (strcmp(runner->lease.id, lease.id) == 0 && runner->lease.number == lease.number) {
            runner->dismissed = true;
        }
        pthread_mutex_unlock(&team->lock);
    }
}

/* Stops the work on a job, if it is running here. */
static void dismiss(runners *team, const char *id) {
    pthread_mutex_lock(&team->lock);
    for (size_t i = 0; i < team->count; i++) {
        if (strcmp(team->members[i].lease.id, id) == 0) {
            team->members[i].dismissed = true;
        }
    }
    pthread_mutex_unlock(&team->lock);
}

/* One at a time: a runner that is told to stop may take a moment to. */
static bool is_fully_occupied(runners *team) {
    bool occupied = team->count > 0;
    pthread_mutex_lock(&team->lock);
    for (size_t i = 0; i < team->count; i++) {
        occupied &= *team->members[i].lease.id && !team->members[i].dismissed;
    }
    pthread_mutex_unlock(&team->lock);
    return occupied;
}

static void make_way(runners *team) {
    store *store = team->host->store;
    int64_t now = store_now(store);
    char id[ID_SIZE];
    if (is_fully_occupied(team) &&
        store_find_job_to_pause(store, now, now + LEASE_TIME, now - PATIENCE, id) == STORE_OK) {
        dismiss(team, id);
    }
}

static void *keep_leases(void *argument) {
    runners *team = argument;
    while (waker_wait(&team->keeper_bell, RENEWAL_INTERVAL)) {
        for (size_t i = 0; i < team->count; i++) {
            renew(&team->members[i]);
        }
        make_way(team);
    }
    return NULL;
}

void runners_start(host *host) {
    size_t count = (size_t)runner_count.value;
    runners *team = allocate(sizeof *team + count * sizeof *team->members);
    host->runners = team;
    host->on_job_end = dismiss;
    team->host = host;
    team->count = count;
    pthread_mutex_init(&team->lock, NULL);
    waker_init(&team->work_bell);
    waker_init(&team->keeper_bell);
    for (size_t i = 0; i < count; i++) {
        team->members[i].team = team;
        team->members[i].thread = thread_start("runner", run_jobs, &team->members[i]);
    }
    team->keeper = thread_start("keeper", keep_leases, team);
}

void runners_stop(runners *team) {
    team->stopping = true;
    waker_stop(&team->work_bell);
    for (size_t i = 0; i < team->count; i++) {
        pthread_join(team->members[i].thread, NULL);
    }
    waker_stop(&team->keeper_bell);
    pthread_join(team->keeper, NULL);
    waker_destroy(&team->work_bell);
    waker_destroy(&team->keeper_bell);
    free(team);
}

void runners_notice_job(runners *team) {
    waker_wake(&team->work_bell);
}

size_t runners_busy(runners *team) {
    size_t busy = 0;
    pthread_mutex_lock(&team->lock);
    for (size_t i = 0; i < team->count; i++) {
        busy += *team->members[i].lease.id != '\0';
    }
    pthread_mutex_unlock(&team->lock);
    return busy;
}
