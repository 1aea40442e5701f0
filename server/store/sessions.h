/* Sessions in the store: a header, written once, and a log of events that only grows. */
#pragma once

#include <stddef.h>

#include "store/standings.h"
#include "store/store.h"

typedef struct store_new_session {
    const char *id;
    const char *kind;
    const char *header;
    int64_t created_at;

    /* A ranked session has a board, and opens a result on it. */
    const char *board;
    int64_t owner;
    int64_t deadline;

    /* A job has a client, and joins the queue. */
    const char *client;
    int64_t most_jobs;
    int64_t most_jobs_per_client;
} store_new_session;

/* STORE_CONFLICT if the owner has a result open on that board, STORE_MISSING if there is no such
 * owner, and STORE_FULL if there are too many jobs. */
store_status store_add_session(store *store, const store_new_session *session);

typedef struct store_session {
    char kind[32];
    int64_t owner; /* 0 if it has none; likewise the deadline */
    int64_t deadline;
    int64_t created_at;
    int64_t touched_at; /* when it was made or last moved */
    int64_t turn;
    int64_t leased_until; /* for a job that is not over */
    double progress;
} store_session;

/* If `header` is not NULL it receives the header, for the caller to free. */
store_status store_read_session(store *store, const char *id, store_session *session,
                                char **header);

typedef struct store_event {
    int64_t turn; /* the first event's is 1 */
    int64_t made_at;
    const char *move;
    const char *request;
    const char *reply;
} store_event;

typedef void store_event_reader(void *context, const store_event *event);

/* Passes the events of turns `first` to `last` to `read`, in order. It may not use the store. */
store_status store_read_events(store *store, const char *id, int64_t first, int64_t last,
                               store_event_reader *read, void *context);

typedef struct store_new_event {
    const char *id;
    store_event event;
    bool ends_session;
    bool is_job;              /* leaves the queue when it ends */
    const store_score *tally; /* for a ranked session: its result if it goes no further */
} store_new_event;

/* STORE_CONFLICT if that turn is not the next or the session is gone. */
store_status store_append(store *store, const store_new_event *appended);

/* A ranked session's result stays, closed as it stands. */
store_status store_delete_session(store *store, const char *id);

/* Deletes a batch of the sessions and resultless players untouched since `cutoff`.
 * STORE_MISSING once there are none left. */
store_status store_expire(store *store, int64_t cutoff);
