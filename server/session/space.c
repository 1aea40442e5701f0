#include "session/space.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/token.h"

/* Clients whose hashes meet share a count, which keeps the memory fixed. */
enum { COUNTS = 1 << 14, MOST_PER_BYTE_LEFT = 4 };

/* A client has reserved little if that is less than this part of the store. */
enum { LITTLE_SHARE = 1024 };

typedef struct holding {
    int64_t stored;
    int64_t reserved;
    int64_t reserved_earlier;
} holding;

struct space {
    pthread_mutex_t lock;
    char salt[HEX32_SIZE]; /* so that nobody can choose whose count to share */
    int64_t most_bytes;
    space_usage measured;
    int64_t unsettled;     /* taken for what is still on its way to the store */
    int64_t kept;          /* taken, ever, for what has reached it */
    int64_t kept_measured; /* of that, what the measure holds */
    holding by_client[COUNTS];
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

static holding *holding_of(space *space, const char *client) {
    return &space->by_client[token_hash_number((const char *[]){space->salt, client, NULL}) %
                             COUNTS];
}

bool space_take(space *space, const char *client, space_usage wanted, problem *problem) {
    holding *own = holding_of(space, client);
    int64_t bytes = wanted.stored + wanted.reserved;
    pthread_mutex_lock(&space->lock);
    int64_t spoken_for = space->measured.stored;
    int64_t held = own->stored;
    int64_t reserved = own->reserved + own->reserved_earlier;
    if (reserved > space->most_bytes / LITTLE_SHARE) {
        spoken_for +=
            space->measured.reserved + space->unsettled + space->kept - space->kept_measured;
        held += reserved;
    }
    int64_t left = space->most_bytes - spoken_for - bytes;
    /* What a client has deleted stays in its count, but it cannot have more than there is. */
    bool allowed = (held < spoken_for ? held : spoken_for) + bytes <= MOST_PER_BYTE_LEFT * left;
    if (allowed) {
        own->stored += wanted.stored;
        own->reserved += wanted.reserved;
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

void space_settle(space *space, const char *client, space_usage wanted, bool was_stored) {
    holding *own = holding_of(space, client);
    pthread_mutex_lock(&space->lock);
    space->unsettled -= wanted.stored + wanted.reserved;
    if (was_stored) {
        space->kept += wanted.stored + wanted.reserved;
    } else {
        own->stored -= wanted.stored;
        own->reserved -= wanted.reserved;
    }
    pthread_mutex_unlock(&space->lock);
}

void space_charge(space *space, const char *client, int64_t bytes) {
    if (bytes) {
        holding *own = holding_of(space, client);
        pthread_mutex_lock(&space->lock);
        own->stored += bytes;
        pthread_mutex_unlock(&space->lock);
    }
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
        space->by_client[i].stored /= 2;
    }
    pthread_mutex_unlock(&space->lock);
}

void space_lapse(space *space) {
    pthread_mutex_lock(&space->lock);
    for (holding *each = space->by_client; each < space->by_client + COUNTS; each++) {
        *each = (holding){each->stored, 0, each->reserved};
    }
    pthread_mutex_unlock(&space->lock);
}

space_usage space_current_usage(space *space) {
    pthread_mutex_lock(&space->lock);
    space_usage usage = space->measured;
    pthread_mutex_unlock(&space->lock);
    return usage;
}
