/* Sharing out the store's space. A new session reserves the room that it may grow to, for an hour.
 *
 * A client may hold at most four times what it leaves free. That hinders nobody until the store is
 * four fifths spoken for, and from then on those who have most are refused first. Reservations
 * count only against a client that has many itself, since they cost nothing to make. As with the
 * rate limit, each node keeps its own count, in memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/clock.h"
#include "base/problem.h"

#define RESERVATION_TIME HOUR

typedef struct space space;

typedef struct space_usage {
    int64_t stored;
    int64_t reserved; /* for sessions in play */
} space_usage;

space *space_new(int64_t most_bytes);
void space_free(space *space);

/* Charges a client, or refuses as `busy`. */
bool space_take(space *space, const char *client, space_usage wanted, problem *problem);

/* Follows each taking, once the store has answered. Until then no measure can hold those bytes. */
void space_settle(space *space, const char *client, space_usage wanted, bool was_stored);

/* Charges a client for a move, which is never refused. */
void space_charge(space *space, const char *client, int64_t bytes);

/* Taken before the reservations in the store are added up, a mark says which takings they hold. */
int64_t space_mark(space *space);
void space_set_reserved(space *space, int64_t reserved, int64_t mark);
void space_set_stored(space *space, int64_t stored);

/* Halves every client's count, as what it stored expires. */
void space_forgive(space *space);

/* Forgets the reservations that clients made before the last call. */
void space_lapse(space *space);

space_usage space_current_usage(space *space);
