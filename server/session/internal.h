/* What the parts of the host share. Each part calls only those below it.
 *
 *     host.c     starting and stopping
 *     upkeep.c   deleting in batches, and measuring the store
 *     owner.c    deleting a session, adopting one, and a player's list
 *     create.c   a new session
 *     move.c     a move that is asked for: seat, retry, turn
 *     due.c      moves that fall due
 *     view.c     views and records
 *     runner.c   jobs
 *     access.c   which seat a caller has
 *     cached.c   keeping a session in memory in step with the store
 *     event.c    the one way of every move: decide, apply, store
 *     expiry.c   how long sessions are kept, and whether the clock can be trusted
 *     limits.c
 */
#pragma once

#include "base/thread.h"
#include "session/cache.h"
#include "session/expiry.h"
#include "session/host.h"
#include "session/space.h"
#include "store/notices.h"
#include "store/tables/events.h"

typedef struct runners runners;
typedef struct thinkers thinkers;

struct host {
    host_options options;
    store *store;
    notices *notices;
    session_cache *cache;
    space *space;
    expiry expiry;
    runners *runners;
    void (*on_job_end)(runners *team, const char *id);
    waker upkeep_bell;
    pthread_t upkeep;
    waker due_bell;
    pthread_t timekeeper;
    thinkers *thinkers;
};

extern limit table_bytes, store_bytes, most_jobs, most_jobs_per_client, runner_count;

/* How often the store is asked what falls due. A move that is due sooner rings `due_bell`. */
enum { DUE_POLL_MILLISECONDS = 1000 };

/* event.c. The caller holds the session's lock, or has a copy of its own. */

typedef struct decided_move {
    const char *name;
    const json_t *request;
    const json_t *reply;
    session_turn turn;
    const store_seat *guest; /* whom it seats, or NULL */
} decided_move;

/* A move that is applied in memory, and on its way to the store. */
typedef struct new_event {
    host *host;
    cached_session *cached;
    store_new_event stored;
    store_score score;
    store_ending ending;
    store_course course;
    store_seat guest;
    void (*answered)(void *context);
    void *context;
    store_status status; /* once the store has answered */
} new_event;

/* Applies the session's next turn. Nobody sees it, since the lock is kept until event_settle(). */
bool event_apply(host *host, cached_session *cached, const decided_move *move, new_event *event,
                 problem *problem);

/* One of these follows: the first as host_store_move(), and the second waits. */
void event_store(new_event *event, void (*answered)(void *context), void *context);
void event_await(new_event *event);

/* Tells of an event that was stored, or forgets the session if it was not. Frees what the event
 * holds, and never waits. After a conflict it is false with no problem. */
bool event_settle(new_event *event, problem *problem);

/* All three steps. */
bool event_append(host *host, cached_session *cached, const decided_move *move, problem *problem);

/* Decides and appends a move that has fallen due. */
bool event_append_due(host *host, cached_session *cached, session_due due, problem *problem);

/* Logs what had to wait for the end of a session, and stops any work on it. */
void event_note_end(host *host, const cached_session *cached, const char *status);

/* Tells the watchers of a session and those of its parent, which may be empty. */
void announce_change(host *host, const char *id, const char *parent);

/* The text of a reply's or a view's `score`, for the caller to free, or NULL. */
char *print_score(const json_t *ending);

/* Empties the session, logs it, and is false. */
bool refuse_unreadable(cached_session *cached, problem *problem);

#define refuse_overtaken(problem)                                                                  \
    refuse(problem, 409, "conflict", "Another request came first. Send this one again.")

/* cached.c */

/* Reads a session's row and header, and starts an empty session from them. STORE_CONFLICT if they
 * make no sense. */
store_status session_load_header(host *host, const char *id, store_session *row, session *session);

/* Brings a session up to date with the store, and with its deadlines. Refuses if it is gone, or
 * `kind` is not NULL and not its own. */
bool cached_refresh(host *host, cached_session *cached, const session_kind *kind, problem *problem);

/* The same, but if the store takes no changes it gives the session as it is stored. */
bool cached_read(host *host, cached_session *cached, const session_kind *kind, problem *problem);

/* Whether the session as cached may serve for a move, whose append would fail if it were behind. */
bool cached_is_usable(host *host, const cached_session *cached, const session_kind *kind);

/* access.c */

/* Whether the caller has the session's token, or its owner's key. */
bool cached_obeys(const cached_session *cached, const caller *caller);

/* The guest's seat that the caller has, or OWNERS_SEAT if it has none. */
bool cached_find_seat(host *host, const cached_session *cached, const caller *caller, int *seat,
                      problem *problem);

/* Refuses as `unauthorized` unless the caller is such a mover, and gives its seat. */
bool cached_authorize(host *host, const cached_session *cached, const caller *caller,
                      session_mover mover, int *seat, problem *problem);

/* The other parts. */

json_t *cached_view(host *host, const cached_session *cached);

void upkeep_start(host *host);
void upkeep_stop(host *host);

void due_start(host *host);
void due_stop(host *host);

/* Sets the host's `runners` and `on_job_end`. */
void runners_start(host *host);
void runners_stop(runners *team);
void runners_notice_job(runners *team);
size_t runners_busy(runners *team);
