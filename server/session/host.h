/* The host of all sessions: tokens, turns, retries, storage, deadlines, expiry and jobs, written
 * once for every kind. Its functions are for any thread, and may wait for the store. JSON that they
 * return is a new reference, or NULL with the problem filled in. */
#pragma once

#include "base/limit.h"
#include "session/kind.h"
#include "session/token.h"
#include "store/store.h"

typedef struct host host;

typedef struct host_options {
    store *store;                     /* borrowed */
    const session_kind *const *kinds; /* borrowed; ends with NULL */
    const char *engine;               /* the version to put in new sessions */
    /* Told the id of each session that ends or is deleted here, on any thread. May be NULL. */
    void (*on_end)(void *context, const char *id);
    void *context;
} host_options;

/* Ends with NULL. */
extern limit *const host_limits[];

/* Also starts the threads that run jobs and sweep the store. */
host *host_start(const host_options *options);

/* Running jobs are handed back to the queue. */
void host_stop(host *host);

typedef struct new_session {
    const session_kind *kind;
    const json_t *options;
    char seed[HEX32_SIZE]; /* 64 hex digits in lower case; empty to draw one */
    const char *client;    /* who is asking, for the limit on jobs */

    /* A ranked session has all three. Its seed is logged only when it ends, and a player has one
     * open on each board: one with no move yet gives way, and any other is `match_open`. */
    const char *board;
    int64_t player;
    int64_t duration; /* until it is resigned for the player */
} new_session;

/* The view and, this once, the `token`. */
json_t *host_create(host *host, const new_session *wanted, problem *problem);

/* Which session a request means, and the bearer token that came with it, or NULL. */
typedef struct session_address {
    const session_kind *kind;
    const char *id; /* 32 hex digits in lower case */
    const char *token;
} session_address;

json_t *host_view(host *host, session_address address, problem *problem);

/* Refuses as a move would if there is no such session, or the token is not its own. */
bool host_authorize(host *host, session_address address, problem *problem);

/* The reply, which is stored by now. `request` may hold the `turn` that it answers. */
json_t *host_move(host *host, session_address address, const char *move, const json_t *request,
                  problem *problem);

json_t *host_record(host *host, session_address address, problem *problem);
bool host_delete(host *host, session_address address, problem *problem);

/* Resigns the ranked sessions that are past their deadlines, so that their results count. */
bool host_settle_overdue(host *host, problem *problem);

/* A seed that is the same for a label on every node of this store, and that nobody can foresee. */
bool host_derive_seed(host *host, const char *label, char seed[HEX32_SIZE], problem *problem);

/* Refuses as `busy` if the store has reached its size limit. */
bool host_has_room(host *host, problem *problem);

typedef struct host_usage {
    size_t cached_sessions;
    size_t cached_bytes;
    int64_t store_bytes;
    size_t running_jobs;
} host_usage;

/* Never waits for the store. */
host_usage host_current_usage(host *host);
