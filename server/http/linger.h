/* Sockets kept open a moment after an early refusal.
 *
 * Closing a socket while the client is still sending resets it, and the client loses the reply that
 * says why. So the rest of the upload is read and thrown away, for a short while. */
#pragma once

#include <poll.h>

#include "http/shares.h"

enum { MOST_LINGERING = 64 };

typedef struct lingering {
    shares places;
    struct lingering_socket {
        claim place; /* it has none while the entry is unused */
        int socket;
        int64_t deadline;
    } entries[MOST_LINGERING + 1]; /* one more, for a newcomer while it asks for a place */
} lingering;

void linger_init(lingering *set);

/* Ends the sending half of the socket, and keeps a duplicate of it if there is room. */
void linger_add(lingering *set, int socket, uint64_t client, int64_t now);

/* Fills in what to poll for, and returns how many entries that is. */
size_t linger_watch(const lingering *set, struct pollfd *entries);

/* Reads what has come, and closes the sockets that have ended or are overdue. */
void linger_drain(lingering *set, int64_t now);

void linger_free(lingering *set);
