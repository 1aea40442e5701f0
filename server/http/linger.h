/* Sockets kept open a moment after an early refusal.
 *
 * Closing a socket while the client is still sending resets it, and the client loses the reply that
 * says why. So the rest of the upload is read and thrown away, for a short while. */
#pragma once

#include <poll.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_LINGERING = 64 };

typedef struct lingering {
    int sockets[MOST_LINGERING];
    int64_t deadlines[MOST_LINGERING];
    size_t count;
} lingering;

/* Ends the sending half of the socket, and keeps a duplicate of it if there is room. */
void linger_add(lingering *set, int socket, int64_t now);

/* Fills in what to poll for, and returns how many entries that is. */
size_t linger_watch(const lingering *set, struct pollfd *entries);

/* Reads what has come, and closes the sockets that have ended or are overdue. */
void linger_drain(lingering *set, int64_t now);
