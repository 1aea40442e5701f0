/* What is done to many sessions at once: deleting the expired, and measuring them all.
 * A thread does the chores each second. */
#include <time.h>

#include "base/clock.h"
#include "common/heap.h"
#include "session/internal.h"

#define UPKEEP_INTERVAL SECOND

/* So that one round never holds up the next, or a stop, for long. */
enum { MOST_EXPIRY_BATCHES = 20 };

/* Adding up reservations reads a row for each new session in play, so it may take only this part of
 * the time. */
enum { MEASURING_SHARE = 200 };

static void expire(host *host) {
    int64_t now = store_now(host->store);
    if (!expiry_review(&host->expiry, host->store, now)) {
        return;
    }
    store_removal removal = {now, expiry_cutoff(&host->expiry, now)};
    for (size_t batch = 0; removal.untouched_since && batch < MOST_EXPIRY_BATCHES &&
                           store_expire(host->store, &removal) == STORE_OK;
         batch++) {
        for (size_t i = 0; i < removal.count; i++) {
            announce_change(host, removal.sessions[i].id, removal.sessions[i].parent);
        }
    }
}

/* Returns when reservations are next due to be added up, on clock_steady(). */
static int64_t measure(host *host, int64_t reservations_due) {
    int64_t bytes = 0;
    int64_t started = clock_steady();
    int64_t mark = space_mark(host->space);
    if (started >= reservations_due &&
        store_reserved_bytes(host->store, store_now(host->store) - RESERVATION_TIME, &bytes) ==
            STORE_OK) {
        space_set_reserved(host->space, bytes, mark);
        int64_t rest = (clock_steady() - started) * MEASURING_SHARE;
        reservations_due = started + (rest < MINUTE ? rest : MINUTE);
    }
    if (store_size(host->store, &bytes) == STORE_OK) {
        space_set_stored(host->space, bytes);
    }
    return reservations_due;
}

typedef struct processor_times {
    clock_t last_round;
    clock_t last_trim;
} processor_times;

/* Gives memory back to the system in the first quiet second after some work. */
static void trim_after_peak(processor_times *times) {
    enum { LITTLE = CLOCKS_PER_SEC / 10 };
    clock_t used = clock();
    if (used - times->last_round < LITTLE && used - times->last_trim > LITTLE) {
        heap_trim();
        times->last_trim = used;
    }
    times->last_round = used;
}

static void *keep_up(void *argument) {
    host *host = argument;
    int64_t forgiven_at = clock_steady();
    int64_t lapsed_at = forgiven_at;
    int64_t reservations_due = 0;
    processor_times times = {0};
    do {
        expire(host);
        reservations_due = measure(host, reservations_due);
        int64_t half_life = (keep_days.value ? keep_days.value : keep_days.most) * DAY;
        if (clock_steady() - forgiven_at > half_life) {
            space_forgive(host->space);
            forgiven_at += half_life;
        }
        if (clock_steady() - lapsed_at > RESERVATION_TIME / 2) {
            space_lapse(host->space);
            lapsed_at += RESERVATION_TIME / 2;
        }
        trim_after_peak(&times);
    } while (waker_wait(&host->upkeep_bell, UPKEEP_INTERVAL));
    return NULL;
}

void upkeep_start(host *host) {
    expiry_review(&host->expiry, host->store, store_now(host->store));
    measure(host, 0);
    waker_init(&host->upkeep_bell);
    host->upkeep = thread_start("upkeep", keep_up, host);
}

void upkeep_stop(host *host) {
    waker_stop(&host->upkeep_bell);
    pthread_join(host->upkeep, NULL);
    waker_destroy(&host->upkeep_bell);
}
