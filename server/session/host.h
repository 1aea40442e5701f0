/* The host of all sessions: tokens, seats, turns, retries, storage, due moves, expiry and jobs,
 * written once for every kind. Its functions are for any thread, and may wait for the store. JSON
 * that they return is a new reference, or NULL with the problem filled in. */
#pragma once

#include "base/limit.h"
#include "session/kind.h"
#include "store/tables/sessions.h"

typedef struct host host;

/* Who is asking. */
typedef struct caller {
    const char *client; /* its address, by which shares are counted */
    bool has_bearer;
    char id[ID_SIZE];    /* the hash of its bearer token; empty if that is no token */
    store_player player; /* whose key that is; the number is 0 if it is nobody's */
} caller;

/* Refuses as `unauthorized` a caller who is no player. `purpose` begins a sentence. */
bool caller_is_player(const caller *caller, const char *purpose, problem *problem);

typedef struct host_options {
    store *store;                     /* borrowed */
    const session_kind *const *kinds; /* borrowed; ends with NULL */

    /* Told, on any thread, the id of a session that has changed on any node, or one of whose
     * entries has. NULL means that any may have. */
    void (*on_change)(void *context, const char *id);
    void *context;

    const char *parent_field; /* under which a view and the log name a session's parent */

    /* Asked before a session that has a parent is shown to one who could not move in it. */
    bool (*may_show)(store *store, const char *parent, const caller *caller, problem *problem);
} host_options;

/* Ends with NULL. */
extern limit *const host_limits[];

/* Also starts the threads that run jobs, make due moves and keep up the store. */
host *host_start(const host_options *options);

/* Running jobs are handed back to the queue. */
void host_stop(host *host);

store *host_store(const host *host);

typedef struct new_session {
    const session_kind *kind;
    const caller *caller; /* its player, if it has one, is the owner */
    const char *token;
    const store_creation *creation; /* or NULL */

    /* The kind opens it from these, unless it is given a header. */
    const json_t *options;
    char seed[HEX32_SIZE]; /* 64 hex digits in lower case; empty to draw one */
    const json_t *header;

    int64_t created_at; /* or 0 for now */
    int64_t deadline;   /* when it is resigned, or 0. Its seed is then not logged until it ends. */
    store_entry entry;  /* what it is played for. This layer only passes it on. */
} new_session;

/* The header that a new session would have. */
json_t *host_open(const new_session *wanted, problem *problem);

/* Gives the view. If the entry meets an obstacle, or the creation is a repeat, it refuses with a
 * bare 409 that the caller should put into words. */
json_t *host_create(host *host, new_session *wanted, problem *problem);

/* Which session a request means, and who is asking. */
typedef struct session_address {
    const session_kind *kind; /* NULL for any */
    const char *id;           /* 32 hex digits in lower case */
    const caller *caller;
} session_address;

json_t *host_view(host *host, session_address address, problem *problem);

/* The view with the caller's `seat`, or a 404 if it has none. */
json_t *host_view_seat(host *host, session_address address, problem *problem);

json_t *host_record(host *host, session_address address, problem *problem);

/* What `derive` makes of the state of a session that is over, for whoever may read its record. It
 * gets a copy, so it may take its time. */
json_t *host_look_back(host *host, session_address address,
                       json_t *(*derive)(const void *state, problem *problem), problem *problem);

/* Refuses if there is no such session, or the caller may not make a move of that sort in it. */
bool host_authorize(host *host, session_address address, session_mover mover, problem *problem);

typedef struct new_move {
    const char *name;
    const json_t *request; /* may hold the `turn` that it answers */

    /* For a newcomer. */
    const char *token;
    const store_creation *creation; /* or NULL */
} new_move;

/* A move takes three steps, so that no thread need wait for its commit. The session stays locked
 * from the first to the last. The first decides it, or refuses. */
typedef struct pending_move pending_move;
pending_move *host_begin_move(host *host, session_address address, new_move move, problem *problem);

/* `answered` is called, on any thread and perhaps at once, when the store has answered. */
void host_store_move(pending_move *pending, void (*answered)(void *context), void *context);

/* Never waits, and frees the move. NULL with no problem means that nothing was stored, and that the
 * move should be begun again. */
json_t *host_end_move(pending_move *pending, problem *problem);

/* The last two steps, for a caller who can wait. */
json_t *host_await_move(pending_move *pending, problem *problem);

/* All the steps, as often as it takes. */
json_t *host_move(host *host, session_address address, new_move move, problem *problem);

bool host_delete(host *host, session_address address, problem *problem);

/* Makes a session the caller's player's. Refuses as `already_owned` if it is another's. */
bool host_adopt(host *host, session_address address, problem *problem);

/* Reads a list, whose times it fills in. What is overdue is settled first. */
bool host_list(host *host, store_list *list, problem *problem);

/* Makes the overdue moves in a scope, so that their outcomes count. While the store takes no
 * changes they are left, so that it can still be read. */
bool host_settle_overdue(host *host, store_scope scope, problem *problem);

/* Tells the watchers of a session, on every node, of a change that was not made through here. */
void host_announce(host *host, const char *id);

/* A seed that is the same for a label on every node of this store, and that nobody can foresee. */
bool host_derive_seed(host *host, const char *label, char seed[HEX32_SIZE], problem *problem);

/* Charges a caller for a row that is no session's, or refuses as `busy` if the store is short. */
bool host_take_room(host *host, const caller *caller, problem *problem);

typedef struct host_usage {
    size_t cached_sessions;
    size_t cached_bytes;
    int64_t store_bytes;
    int64_t reserved_bytes;
    size_t running_jobs;
} host_usage;

/* Never waits for the store. */
host_usage host_current_usage(host *host);
