/* A session's log of events, which only grows. */
#pragma once

#include "store/entries.h"

typedef struct store_event {
    int64_t turn; /* the first event's is 1 */
    int64_t made_at;
    const char *move;
    const char *request;
    const char *reply;
    const char *engine; /* empty in an event from release 1.0 */

    /* Stands for this event and all before it. An event from release 1.0 has its time here. */
    int64_t chain;
} store_event;

typedef void store_event_reader(void *context, const store_event *event);

/* Passes the events of turns `first` to `last` to `read`, in order. It may not use the store. */
store_status store_read_events(store *store, const char *id, int64_t first, int64_t last,
                               store_event_reader *read, void *context);

/* How a session ended. */
typedef struct store_ending {
    const char *status;
    int64_t at;
    const store_score *score; /* NULL if it is not known */
    const char *shown_score;  /* JSON for its player's list, or NULL */
    const char *summary;      /* the same, for a session that was stored without one */
    bool is_counted;          /* in its player's tally */
} store_ending;

typedef struct store_new_event {
    const char *id;
    store_event event;
    int64_t follows;            /* the chain of the event before */
    const store_score *score;   /* for a ranked session: its score if it goes no further */
    const store_ending *ending; /* if this is the last event */
} store_new_event;

/* STORE_CONFLICT unless the session is there and its log ends with the event that this follows.
 * After its deadline only `resign` is taken. */
store_status store_append(store *store, const store_new_event *appended);

/* Whether appending the event writes one small row and nothing else, as most moves do. */
bool store_is_plain(const store_new_event *appended);

/* Appends a plain event without waiting. Its texts must last until the listener has heard. Here
 * STORE_CONFLICT only means that nothing was written, and store_append() may do better. */
void store_append_later(store *store, const store_new_event *appended, store_listener listener);

/* Writes an ending with no event: for a session that a 1.0 node ended, or that cannot be read. */
store_status store_end_session(store *store, const char *id, const store_ending *ending);
