/* What is done to many sessions at once: resigning the overdue, deleting the expired or a player's,
 * and measuring them all. A thread does the chores each second. */
#include "base/clock.h"
#include "session/internal.h"

#define SWEEP_INTERVAL SECOND

/* So that one sweep never holds up the next, or a stop, for long. */
enum { MOST_EXPIRY_BATCHES = 20, MOST_RESIGNATIONS = 500 };

/* Adding up reservations reads a row for each session in play, so it may take only this part of
 * the time. */
enum { MEASURING_SHARE = 200 };

/* STORE_MISSING if there was none. */
static store_status resign_next_overdue(host *host, store_scope scope) {
    char id[ID_SIZE];
    int64_t now = store_now(host->store);
    store_status status = store_find_overdue(host->store, scope, now, id);
    if (status != STORE_OK) {
        return status;
    }
    problem failure = {0};
    cached_session *cached = table_acquire(host->table, id);
    cached_refresh(host, cached, NULL, &failure);
    table_release(host->table, cached);
    if (failure.status == 503) {
        status = STORE_UNAVAILABLE;
    } else if (failure.status) {
        /* It has expired or cannot be read, so no move can end it. */
        status = store_end_session(host->store, id, &(store_ending){"resigned", now});
    }
    problem_clear(&failure);
    return status;
}

bool host_settle_overdue(host *host, store_scope scope, problem *problem) {
    store_status status = STORE_OK;
    while (status == STORE_OK) {
        status = resign_next_overdue(host, scope);
    }
    return status == STORE_MISSING || refuse_unavailable(problem);
}

bool host_list(host *host, store_list *list, problem *problem) {
    if (!host_settle_overdue(host, (store_scope){.player = list->player}, problem)) {
        return false;
    }
    list->now = store_now(host->store);
    list->touched_since = keep_days.value ? list->now - keep_days.value * DAY : 0;
    return store_list_sessions(host->store, list) != STORE_UNAVAILABLE ||
           refuse_unavailable(problem);
}

/* STORE_MISSING once nothing is left to delete. */
static store_status remove_batches(host *host, store_status (*remove)(store *, store_removal *),
                                   store_removal *removal, size_t most_batches) {
    store_status status = STORE_OK;
    for (size_t batch = 0; status == STORE_OK && batch < most_batches; batch++) {
        status = remove(host->store, removal);
        for (size_t i = 0; status == STORE_OK && i < removal->count; i++) {
            announce_change(host, removal->sessions[i].id, removal->sessions[i].parent);
        }
    }
    return status;
}

bool host_delete_all_of(host *host, int64_t player, problem *problem) {
    store_removal removal = {store_now(host->store), .player = player};
    return remove_batches(host, store_remove_sessions, &removal, SIZE_MAX) == STORE_MISSING ||
           refuse_unavailable(problem);
}

static void resign_and_expire(host *host) {
    store_status status = STORE_OK;
    for (int count = 0; status == STORE_OK && count < MOST_RESIGNATIONS; count++) {
        status = resign_next_overdue(host, (store_scope){0});
    }
    /* Outcomes are settled first, so that nothing expires with one still to be counted. */
    if (status == STORE_MISSING && keep_days.value && store_clock_is_proven(host->store)) {
        int64_t now = store_now(host->store);
        store_removal removal = {now, now - keep_days.value * DAY};
        remove_batches(host, store_expire, &removal, MOST_EXPIRY_BATCHES);
    }
}

/* Returns when reservations are next due to be added up, on clock_steady(). */
static int64_t measure(host *host, int64_t reservations_due) {
    int64_t bytes = 0;
    int64_t started = clock_steady();
    int64_t mark = space_mark(host->space);
    if (started >= reservations_due && store_reserved_bytes(host->store, &bytes) == STORE_OK) {
        space_set_reserved(host->space, bytes, mark);
        int64_t rest = (clock_steady() - started) * MEASURING_SHARE;
        reservations_due = started + (rest < MINUTE ? rest : MINUTE);
    }
    if (store_size(host->store, &bytes) == STORE_OK) {
        space_set_stored(host->space, bytes);
    }
    return reservations_due;
}

static void *sweep(void *argument) {
    host *host = argument;
    int64_t half_life = (keep_days.value ? keep_days.value : keep_days.most) * DAY;
    int64_t forgiven_at = clock_steady();
    int64_t reservations_due = 0;
    do {
        resign_and_expire(host);
        reservations_due = measure(host, reservations_due);
        if (clock_steady() - forgiven_at > half_life) {
            space_forgive(host->space);
            forgiven_at += half_life;
        }
    } while (waker_wait(&host->sweep_bell, SWEEP_INTERVAL));
    return NULL;
}

void sweeper_start(host *host) {
    store_check_clock(host->store);
    measure(host, 0);
    waker_init(&host->sweep_bell);
    host->sweeper = thread_start("sweeper", sweep, host);
}

void sweeper_stop(host *host) {
    waker_stop(&host->sweep_bell);
    pthread_join(host->sweeper, NULL);
    waker_destroy(&host->sweep_bell);
}
