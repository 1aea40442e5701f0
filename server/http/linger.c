#include "http/linger.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"

#define LINGER_TIME (5 * SECOND)

void linger_add(lingering *set, int socket, int64_t now) {
    shutdown(socket, SHUT_WR);
    int duplicate = set->count < MOST_LINGERING ? fcntl(socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (duplicate >= 0) {
        set->sockets[set->count] = duplicate;
        set->deadlines[set->count++] = now + LINGER_TIME;
    }
}

size_t linger_watch(const lingering *set, struct pollfd *entries) {
    for (size_t i = 0; i < set->count; i++) {
        entries[i] = (struct pollfd){.fd = set->sockets[i], .events = POLLIN};
    }
    return set->count;
}

void linger_drain(lingering *set, int64_t now) {
    for (size_t i = set->count; i-- > 0;) {
        char unwanted[1 << 16];
        ssize_t received = recv(set->sockets[i], unwanted, sizeof unwanted, MSG_DONTWAIT);
        bool ended = received == 0 || (received < 0 && errno != EAGAIN);
        if (ended || now >= set->deadlines[i]) {
            close(set->sockets[i]);
            set->count--;
            set->sockets[i] = set->sockets[set->count];
            set->deadlines[i] = set->deadlines[set->count];
        }
    }
}
