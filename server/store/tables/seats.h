/* The seats of a session. Its owner has the first, which is the session's own row. A guest's seat
 * has a token of its own, and is written with the event that gives it. */
#pragma once

#include "store/tables/creations.h"

/* Guests' seats are numbered from 0. */
enum { OWNERS_SEAT = -1 };

typedef struct store_seat {
    char id[ID_SIZE]; /* the hash of its token */
    int64_t player;   /* or 0 */
    int seat;
    const store_creation *creation; /* or NULL */
} store_seat;

/* Fills in the `seat` that has that token, or else that the player took last. */
store_status store_find_seat(store *store, const char *session_id, store_seat *guest);
