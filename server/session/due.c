/* Moves that fall due. A session's row says when, so any node can find it, and the store takes only
 * one event for a turn, so it is made just once.
 *
 * The timekeeper sleeps until the next deadline, and makes the quick moves itself. Those that take
 * thought it queues for the thinkers, which work at a low priority on copies of their own. */
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "session/internal.h"

enum { THINKERS = 2 };

/* For how long a thinker stays with one session, so as not to load it anew for each move. */
#define THINKING_SPELL (SECOND / 10)

typedef struct thought {
    char id[ID_SIZE];
    bool is_taken;
    UT_hash_handle hh;
} thought;

struct thinkers {
    pthread_t threads[THINKERS];
    waker bell;
    pthread_mutex_t lock;
    thought *queue; /* in order of arrival, until it is done */
};

static bool is_queued(thinkers *team, const char *id) {
    thought *found;
    pthread_mutex_lock(&team->lock);
    HASH_FIND(hh, team->queue, id, ID_SIZE - 1, found);
    pthread_mutex_unlock(&team->lock);
    return found;
}

/* Only the timekeeper adds to the queue. */
static void enqueue(thinkers *team, const char *id) {
    thought *added = allocate(sizeof *added);
    memcpy(added->id, id, ID_SIZE);
    pthread_mutex_lock(&team->lock);
    HASH_ADD(hh, team->queue, id, ID_SIZE - 1, added);
    pthread_mutex_unlock(&team->lock);
    waker_wake(&team->bell);
}

static thought *take_thought(thinkers *team) {
    pthread_mutex_lock(&team->lock);
    thought *next = team->queue;
    while (next && next->is_taken) {
        next = next->hh.next;
    }
    if (next) {
        next->is_taken = true;
    }
    pthread_mutex_unlock(&team->lock);
    return next;
}

static void drop_thought(thinkers *team, thought *done) {
    pthread_mutex_lock(&team->lock);
    // NOLINTNEXTLINE(clang-analyzer-*): it loses track of the hash table
    HASH_DEL(team->queue, done);
    pthread_mutex_unlock(&team->lock);
    free(done);
}

/* False if it failed, and should not be tried again at once. */
static bool think_about(host *host, const char *id) {
    cached_session copy = {0};
    problem failure = {0};
    memcpy(copy.id, id, ID_SIZE);
    int64_t spell_ends = clock_steady() + THINKING_SPELL;
    for (bool going = true; going && cached_refresh(host, &copy, NULL, &failure);) {
        session_due due = session_next_due(&copy.session, copy.row.deadline);
        going = due.at && due.at <= store_now(host->store) &&
                (event_append_due(host, &copy, due, &failure) || !failure.status) &&
                clock_steady() < spell_ends;
    }
    bool went_well = !failure.status;
    session_clear(&copy.session);
    problem_clear(&failure);
    return went_well;
}

static void *think(void *argument) {
    host *host = argument;
    thinkers *team = host->thinkers;
    thread_yield_to_moves();
    for (thought *next = NULL; waker_wait(&team->bell, next ? 0 : HOUR);) {
        if ((next = take_thought(team))) {
            waker_wake(&team->bell); /* there may be more for the others */
            bool went_well = think_about(host, next->id);
            drop_thought(team, next);
            if (went_well) {
                waker_wake(&host->due_bell);
            }
        }
    }
    return NULL;
}

/* Makes a session's overdue moves, and says whether one that takes thought is left. */
static store_status settle(host *host, const char *id, bool *needs_thought) {
    problem failure = {0};
    cached_session *cached = cache_acquire(host->cache, id);
    if (cached_refresh(host, cached, NULL, &failure)) {
        session_due due = session_next_due(&cached->session, cached->row.deadline);
        *needs_thought = due.takes_thought && due.at <= store_now(host->store);
    }
    cache_release(host->cache, cached);
    store_status status = failure.status == 503 ? STORE_UNAVAILABLE : STORE_OK;
    if (failure.status && status == STORE_OK) {
        /* It has expired or cannot be read, so no move can end it. */
        status =
            store_end_session(host->store, id, &(store_ending){"resigned", store_now(host->store)});
    }
    problem_clear(&failure);
    return status;
}

bool host_settle_overdue(host *host, store_scope scope, problem *problem) {
    int64_t now = store_now(host->store);
    store_due due = {0};
    store_status found;
    while ((found = store_find_due(host->store, scope, now, &due)) == STORE_OK &&
           settle(host, due.id, &(bool){false}) == STORE_OK) {
    }
    return found != STORE_UNAVAILABLE || refuse_unavailable(problem);
}

/* Returns how long to sleep. While a leap of the clock is in doubt, what it made overdue is left
 * for whoever asks about it. */
static int64_t settle_all(host *host) {
    enum { MOST_AT_ONCE = 500 }; /* so that a stop is never held up for long */
    int64_t now = store_now(host->store);
    store_due due = {host->expiry.doubted_leap};
    for (int count = 0; count < MOST_AT_ONCE;) {
        if (store_find_due(host->store, (store_scope){0}, now + DUE_POLL_MILLISECONDS, &due) !=
            STORE_OK) {
            return now + DUE_POLL_MILLISECONDS - store_now(host->store);
        }
        if (due.deadline > now) {
            return due.deadline - store_now(host->store);
        }
        if (is_queued(host->thinkers, due.id)) {
            continue;
        }
        bool needs_thought = false;
        if (settle(host, due.id, &needs_thought) != STORE_OK) {
            return DUE_POLL_MILLISECONDS;
        }
        if (needs_thought) {
            enqueue(host->thinkers, due.id);
        }
        count++;
    }
    return 0;
}

static void *keep_time(void *argument) {
    host *host = argument;
    for (int64_t rest = 0; waker_wait(&host->due_bell, rest);) {
        rest = settle_all(host);
        rest = rest < DUE_POLL_MILLISECONDS ? rest : DUE_POLL_MILLISECONDS;
    }
    return NULL;
}

void due_start(host *host) {
    thinkers *team = host->thinkers = allocate(sizeof *team);
    pthread_mutex_init(&team->lock, NULL);
    waker_init(&team->bell);
    for (size_t i = 0; i < THINKERS; i++) {
        team->threads[i] = thread_start("thinker", think, host);
    }
    host->timekeeper = thread_start("timekeeper", keep_time, host);
}

void due_stop(host *host) {
    thinkers *team = host->thinkers;
    waker_stop(&host->due_bell);
    waker_stop(&team->bell);
    pthread_join(host->timekeeper, NULL);
    for (size_t i = 0; i < THINKERS; i++) {
        pthread_join(team->threads[i], NULL);
    }
    while (team->queue) {
        drop_thought(team, team->queue);
    }
    waker_destroy(&team->bell);
    free(team);
}
