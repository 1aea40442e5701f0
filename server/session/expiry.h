/* How long sessions are kept. No slip at start-up may delete them, so the store remembers two
 * things for all its nodes:
 *
 * - `keep_days`. A start without the flag keeps it, and a lower value takes effect after a day.
 * - The time at which it was last served. For an hour after a leap from that, nothing is deleted.
 */
#pragma once

#include <stdatomic.h>

#include "store/store.h"

extern limit keep_days;

/* Starts as all zeros, and then keeps everything. One thread reviews it, and any may read it. */
typedef struct expiry {
    atomic_int_fast64_t days;         /* 0 is for ever */
    atomic_int_fast64_t earlier_days; /* which hold until `lowered_from` */
    atomic_int_fast64_t lowered_from;
    atomic_int_fast64_t doubted_leap; /* the time after a leap, during its hour of grace; or 0 */
    bool has_told_store;              /* of this node's flag */
    bool owes_leap;                   /* which the store has yet to hear of */
} expiry;

/* Brings it in step with the store. False if nothing may be deleted at the time `now`. */
bool expiry_review(expiry *expiry, store *store, int64_t now);

/* When a session last touched at that time expires; 0 for never. */
int64_t expiry_of(const expiry *expiry, int64_t touched_at);

/* Sessions last touched before this have expired by `now`. 0 if none has. */
int64_t expiry_cutoff(const expiry *expiry, int64_t now);
