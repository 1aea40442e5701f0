/* Sharing out the store's space. A new session takes the room that it may grow to, so games in
 * progress always have theirs.
 *
 * A client may have taken at most four times what it leaves free. That hinders nobody until the
 * store is four fifths spoken for, and from then on those who have most are refused first. As with
 * the rate limit, each node keeps its own count, in memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/problem.h"

typedef struct space space;

typedef struct space_usage {
    int64_t stored;
    int64_t reserved; /* for sessions in play */
} space_usage;

space *space_new(int64_t most_bytes);
void space_free(space *space);

/* Charges a client, or refuses as `busy`. */
bool space_take(space *space, const char *client, int64_t bytes, problem *problem);

/* Follows each taking, once the store has answered. Until then no measure can hold those bytes. */
void space_settle(space *space, const char *client, int64_t bytes, bool was_stored);

/* Taken before the reservations in the store are added up, a mark says which takings they hold. */
int64_t space_mark(space *space);
void space_set_reserved(space *space, int64_t reserved, int64_t mark);
void space_set_stored(space *space, int64_t stored);

/* Halves every client's count, as what it stored expires. */
void space_forgive(space *space);

space_usage space_current_usage(space *space);
