#include "session/space.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/token.h"

/* Clients whose hashes meet share a count, which keeps the memory fixed. */
enum { COUNTS = 1 << 14, MOST_PER_BYTE_LEFT = 4 };

struct space {
    pthread_mutex_t lock;
    char salt[HEX32_SIZE]; /* so that nobody can choose whose count to share */
    int64_t most_bytes;
    space_usage measured;
    int64_t unsettled;     /* taken for what is still on its way to the store */
    int64_t kept;          /* taken, ever, for what has reached it */
    int64_t kept_measured; /* of that, what the measure holds */
    int64_t by_client[COUNTS];
};

space *space_new(int64_t most_bytes) {
    space *space = allocate(sizeof *space);
    pthread_mutex_init(&space->lock, NULL);
    token_draw(space->salt);
    space->most_bytes = most_bytes;
    return space;
}

void space_free(space *space) {
    pthread_mutex_destroy(&space->lock);
    free(space);
}

static int64_t *count_of(space *space, const char *client) {
    return &space->by_client[token_hash_number((const char *[]){space->salt, client, NULL}) %
                             COUNTS];
}

bool space_take(space *space, const char *client, int64_t bytes, problem *problem) {
    int64_t *count = count_of(space, client);
    pthread_mutex_lock(&space->lock);
    int64_t unmeasured = space->unsettled + space->kept - space->kept_measured;
    int64_t spoken_for = space->measured.stored + space->measured.reserved + unmeasured;
    int64_t left = space->most_bytes - spoken_for - bytes;
    /* What a client has deleted stays in its count, but it cannot have more than there is. */
    int64_t held = *count < spoken_for ? *count : spoken_for;
    bool allowed = held + bytes <= MOST_PER_BYTE_LEFT * left;
    if (allowed) {
        *count += bytes;
        space->unsettled += bytes;
    }
    pthread_mutex_unlock(&space->lock);
    if (!allowed && left > 0) {
        return refuse(
            problem, 503, "busy",
            "The store is nearly full, and the rest is kept for clients that have used "
            "little. End or delete the sessions that you no longer need. Games in progress go on.");
    }
    return allowed ||
           refuse(problem, 503, "busy",
                  "The store is full, so nothing new can start until older sessions expire or are "
                  "deleted. Games in progress go on.");
}

void space_settle(space *space, const char *client, int64_t bytes, bool was_stored) {
    int64_t *count = count_of(space, client);
    pthread_mutex_lock(&space->lock);
    space->unsettled -= bytes;
    if (was_stored) {
        space->kept += bytes;
    } else {
        *count -= bytes;
    }
    pthread_mutex_unlock(&space->lock);
}

int64_t space_mark(space *space) {
    pthread_mutex_lock(&space->lock);
    int64_t mark = space->kept;
    pthread_mutex_unlock(&space->lock);
    return mark;
}

void space_set_reserved(space *space, int64_t reserved, int64_t mark) {
    pthread_mutex_lock(&space->lock);
    space->measured.reserved = reserved;
    space->kept_measured = mark;
    pthread_mutex_unlock(&space->lock);
}

void space_set_stored(space *space, int64_t stored) {
    pthread_mutex_lock(&space->lock);
    space->measured.stored = stored;
    pthread_mutex_unlock(&space->lock);
}

void space_forgive(space *space) {
    pthread_mutex_lock(&space->lock);
    for (size_t i = 0; i < COUNTS; i++) {
        space->by_client[i] /= 2;
    }
    pthread_mutex_unlock(&space->lock);
}

space_usage space_current_usage(space *space) {
    pthread_mutex_lock(&space->lock);
    space_usage usage = space->measured;
    pthread_mutex_unlock(&space->lock);
    return usage;
}
