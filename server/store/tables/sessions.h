/* Sessions in the store: a header, written once, whose it is, and how it ended. events.h has the
 * log. sessions.c makes and reads them, and removal.c deletes them. */
#pragma once

#include <stddef.h>

#include "store/tables/events.h"

enum { KIND_SIZE = 32 };

typedef struct store_new_session {
    const char *id;
    const char *kind;
    const char *header;
    int64_t created_at;
    int64_t reserved; /* bytes */

    /* Each of these may be zero. */
    int64_t player;
    const char *summary;
    const char *status; /* if it is not "active" */
    bool is_parent;
    int64_t deadline;
    store_entry *entry;
    const store_creation *creation;

    /* A job has a client, and joins the queue. */
    const char *client;
    int64_t most_jobs;
    int64_t most_jobs_per_client;
} store_new_session;

/* STORE_CONFLICT if the entry meets an obstacle or the player has gone, and STORE_FULL if there are
 * too many jobs. */
store_status store_add_session(store *store, const store_new_session *session);

/* What is missing is 0, or empty. */
typedef struct store_session {
    char kind[KIND_SIZE];
    char parent[ID_SIZE];
    bool is_ranked;
    int64_t player;
    int64_t deadline; /* when its next move falls due */
    int64_t created_at;
    int64_t touched_at; /* it expires from this: its last move, or else its parent's end */
    int64_t turn;
    int64_t chain;        /* of its last event */
    int64_t leased_until; /* for a job that is not over */
    double progress;
    bool is_struck;    /* it has a parent, on whose board it no longer is */
    char ended_by[16]; /* once it is over: what ended it, if its deadline came first */
} store_session;

/* What store_read_session() gives for a session that has just been added. */
store_session store_first_row(const char *kind, int64_t player, const store_entry *entry,
                              int64_t now, int64_t deadline);

/* If `header` is not NULL it receives the header, for the caller to free. */
store_status store_read_session(store *store, const char *id, store_session *session,
                                char **header);

/* The sessions that are wanted. With no member set, it is all of them. */
typedef struct store_scope {
    const char *parent;
    int64_t player;
    bool ranked;
} store_scope;

typedef struct store_due {
    int64_t deadline;
    int64_t number;
    char id[ID_SIZE];
} store_due;

/* Steps `due` on to the next session in play whose deadline is no later than `until`. */
store_status store_find_due(store *store, store_scope scope, int64_t until, store_due *due);

typedef struct store_adoption {
    const char *id;
    int64_t player;
    const char *summary;
    store_ending ending; /* no status while in play. Format 1 kept it only for players. */
} store_adoption;

/* STORE_CONFLICT if the session is another player's, and STORE_REPEATED if this one has gone. */
store_status store_adopt(store *store, const store_adoption *adoption);

typedef struct store_item {
    int64_t number; /* rises with each session that is made */
    const char *id;
    const char *kind;
    const char *status;
    int64_t turn;
    int64_t created_at;
    const char *summary; /* these four may be empty */
    const char *score;
    const char *parent;
    const char *ended_by;
    bool is_guest; /* the player has a seat in it, but not the owner's */
} store_item;

typedef struct store_list {
    int64_t player;
    const char *id; /* these three are empty for any, but parents come only by their kind */
    const char *kind;
    const char *status;
    int64_t before; /* a number */
    int64_t limit;
    int64_t now;
    int64_t touched_since;
    void (*read)(void *context, const store_item *item); /* may not use the store */
    void *context;
} store_list;

/* Reads the sessions in which a player has a seat, the last made first. */
store_status store_list_sessions(store *store, const store_list *list);

/* The bytes that are kept for the sessions in play that were made after that time. */
store_status store_reserved_bytes(store *store, int64_t made_since, int64_t *bytes);

/* When the last session was made. STORE_MISSING if there is none. */
store_status store_last_creation(store *store, int64_t *time);

store_status store_count_untouched(store *store, int64_t since, int64_t *count);

/* Deleting a session that is in play leaves its entry resigned. A parent takes its board along. */
store_status store_delete_session(store *store, const char *id, int64_t now);

enum { REMOVAL_BATCH = 200 };

/* Sessions are deleted a batch at a time, so that moves are not held up. */
typedef struct store_removal {
    int64_t now;
    int64_t untouched_since; /* with no move since then */
    const char *kind;        /* or NULL for any */
    int64_t player;          /* in place of those two: all of this player's but parents */

    int64_t cursor; /* 0 at first */
    size_t count;   /* of those that the last call deleted */
    struct removed_session {
        char id[ID_SIZE];
        char parent[ID_SIZE];
        bool is_parent;
        bool is_awaited; /* it is in play, and others need to know how it ends */
    } sessions[REMOVAL_BATCH];
} store_removal;

/* Deletes the next batch. STORE_MISSING once there are none left. It never takes a parent in play.
 */
store_status store_remove_sessions(store *store, store_removal *removal);

/* The same for all that is untouched, in a way that is quick to repeat and that cannot race with a
 * move. Players who are as idle, and have nothing of their own, go too. */
store_status store_expire(store *store, store_removal *removal);
