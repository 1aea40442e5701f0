#include "http/linger.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "common/array.h"

#define LINGER_TIME (5 * SECOND)

typedef struct lingering_socket entry;

static bool close_early(claim *place) {
    close(OWNER_OF(place, entry, place)->socket);
    return true;
}

void linger_init(lingering *set) {
    *set = (lingering){.places = {MOST_LINGERING, close_early}};
}

void linger_add(lingering *set, int socket, uint64_t client, int64_t now) {
    shutdown(socket, SHUT_WR);
    entry *added = set->entries;
    while (added->place.holder) {
        added++;
    }
    if (shares_take(&set->places, &added->place, client, 1)) {
        added->socket = fcntl(socket, F_DUPFD_CLOEXEC, 0);
        added->deadline = now + LINGER_TIME;
    }
}

size_t linger_watch(const lingering *set, struct pollfd *entries) {
    size_t count = 0;
    for (const entry *each = set->entries; count < set->places.total; each++) {
        if (each->place.holder) {
            entries[count++] = (struct pollfd){.fd = each->socket, .events = POLLIN};
        }
    }
    return count;
}

static bool has_ended(int socket) {
    char unwanted[1 << 16];
    ssize_t received = recv(socket, unwanted, sizeof unwanted, MSG_DONTWAIT);
    return received == 0 || (received < 0 && errno != EAGAIN);
}

void linger_drain(lingering *set, int64_t now) {
    for (entry *each = set->entries; each < set->entries + COUNT_OF(set->entries); each++) {
        if (each->place.holder && (has_ended(each->socket) || now >= each->deadline)) {
            close(each->socket);
            shares_release(&set->places, &each->place);
        }
    }
}

void linger_free(lingering *set) {
    linger_drain(set, INT64_MAX);
    shares_free(&set->places);
}
