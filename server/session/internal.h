/* What the parts of the host share. Each part calls only those below it.
 *
 *     host.c     starting and stopping
 *     sweep.c    deadlines, expiry, and a player's sessions as a whole
 *     create.c   a new session
 *     move.c     a move: token, retry, turn, decide, store, apply
 *     view.c     views and records
 *     runner.c   jobs
 *     cached.c   keeping a session in the table in step with the store
 *     event.c    a decided move, in the form that the store takes
 *     limits.c
 */
#pragma once

#include "base/thread.h"
#include "session/host.h"
#include "session/space.h"
#include "session/table.h"
#include "store/events.h"
#include "store/notices.h"

typedef struct runners runners;

struct host {
    host_options options;
    store *store;
    notices *notices;
    session_table *table;
    space *space;
    runners *runners;
    void (*on_job_end)(runners *team, const char *id);
    waker sweep_bell;
    pthread_t sweeper;
};

extern limit keep_days, table_bytes, store_bytes, most_jobs, most_jobs_per_client, runner_count;

/* When a session last touched at that time expires; 0 for never. */
int64_t expiry_of(int64_t touched_at);

/* Reads a session's row and header, and starts an empty session from them. STORE_CONFLICT if they
 * make no sense. */
store_status session_load_header(host *host, const char *id, store_session *row, session *session);

/* Brings a locked session up to date with the store, resigning it if it is overdue. Refuses if it
 * is gone, or `kind` is not NULL and not its own. */
bool cached_refresh(host *host, cached_session *cached, const session_kind *kind, problem *problem);

/* Whether the session as cached may serve for a move, whose append would fail if it were behind. */
bool cached_is_usable(host *host, const cached_session *cached, const session_kind *kind);

/* Whether the caller has the session's token, or its owner's key. */
bool cached_obeys(const cached_session *cached, const caller *caller);

typedef struct decided_move {
    const char *name;
    json_t *request;
    json_t *reply;
    store_score score;
    int64_t made_at; /* 0 for now */
} decided_move;

/* A move on its way to the store. It owns all that it points to, and so needs no lock. */
typedef struct new_event {
    char id[ID_SIZE];
    char parent[ID_SIZE];
    decided_move move;
    store_ending ending;
    store_new_event stored;
} new_event;

/* The session's next turn. */
new_event *event_new(host *host, const cached_session *cached, const decided_move *move);
void event_free(new_event *event);

/* The text of a reply's or a view's `score`, for the caller to free, or NULL. */
char *print_score(const json_t *ending);

/* Stores an event and applies it. Unless that is STORE_OK or STORE_CONFLICT, the problem is filled
 * in. */
store_status cached_append(host *host, cached_session *cached, const new_event *event,
                           problem *problem);

/* Applies an event that is stored. */
bool cached_apply(host *host, cached_session *cached, const new_event *event, problem *problem);

/* Writes the ending of a session that is over, if the node that ended it did not. */
store_status cached_write_ending(host *host, cached_session *cached);

/* Logs what had to wait for the end of a session, and stops any work on it. */
void cached_note_end(host *host, const cached_session *cached, const char *status);

/* Tells the watchers of a session and those of its parent, which may be empty. */
void announce_change(host *host, const char *id, const char *parent);

json_t *cached_view(host *host, const cached_session *cached);

void sweeper_start(host *host);
void sweeper_stop(host *host);

/* Sets the host's `runners` and `on_job_end`. */
void runners_start(host *host);
void runners_stop(runners *team);
void runners_notice_job(runners *team);
size_t runners_busy(runners *team);
