/* What the parts of the host share.
 *
 *     host.c     starting, stopping and the sweep
 *     entry.c    keeping a table entry in step with the store
 *     create.c   a new session
 *     move.c     a move: token, retry, turn, decide, store, apply
 *     view.c     views and records
 *     runner.c   jobs
 */
#pragma once

#include <stdatomic.h>

#include "base/thread.h"
#include "session/host.h"
#include "session/table.h"

typedef struct runners runners;

struct host {
    host_options options;
    store *store;
    session_table *table;
    runners *runners;
    bell sweep_bell;
    pthread_t sweeper;
    atomic_int_fast64_t store_bytes; /* as of the last sweep */
};

extern limit keep_days, most_jobs, most_jobs_per_client, runner_count;

/* When a session last touched at that time expires; 0 for never. */
int64_t expiry_of(int64_t touched_at);

/* Brings a locked entry up to date with the store, resigning it if it is overdue. Refuses if the
 * session is gone, or `kind` is not NULL and not its own. */
bool entry_refresh(host *host, table_entry *entry, const session_kind *kind, problem *problem);

/* Whether the entry as cached may serve for a move, whose append would fail if it were behind. */
bool entry_is_usable(host *host, const table_entry *entry, const session_kind *kind);

/* Stores an event as the next turn and applies it. Unless that is STORE_OK or STORE_CONFLICT, the
 * problem is filled in. */
store_status entry_append(host *host, table_entry *entry, const char *move, const json_t *request,
                          const json_t *reply, const store_score *tally, problem *problem);

/* Makes the move `resign`, as entry_append() would. */
store_status entry_resign(host *host, table_entry *entry, problem *problem);

/* Logs what had to wait for the end of a session, and tells whoever waits on it. */
void entry_announce_end(host *host, const table_entry *entry, const char *status);

json_t *entry_view(host *host, const table_entry *entry);

/* An event as a record has it: {"move", "request", "reply"}. NULL if its text is not JSON. */
json_t *event_to_json(const store_event *event);

/* Sets the host's `runners`. */
void runners_start(host *host);
void runners_stop(runners *team);
void runners_notice_job(runners *team);
/* Stops the work on a job that has ended, if it is running here. */
void runners_notice_end(runners *team, const char *id);
size_t runners_busy(runners *team);
