/* The store: SQLite or PostgreSQL behind one interface. Every function is for any thread, and a
 * change is durable when its function returns. What is stored is told by the headers in tables/. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/limit.h"
#include "base/problem.h"
#include "base/token.h"

typedef struct store store;

typedef enum store_status {
    STORE_OK,
    STORE_MISSING,     /* there is no such thing */
    STORE_CONFLICT,    /* someone else got there first; nothing has changed */
    STORE_REPEATED,    /* the same request has made its thing already; nothing has changed */
    STORE_FULL,        /* a limit is reached; nothing has changed */
    STORE_UNAVAILABLE, /* the cause is logged; a change may or may not have been made */
} store_status;

/* Hears, once and on any thread, what came of a change. It may not wait. */
typedef struct store_listener {
    void (*hear)(void *context, store_status status);
    void *context;
} store_listener;

/* Read when a PostgreSQL store is opened. */
extern limit store_connections;

/* Opens a SQLite file or a postgres:// URL, and creates or upgrades its tables. A store that is
 * damaged, foreign or newer than this program is refused, and left as it was. */
store *store_open(const char *location, problem *problem);

/* The same, but where there is no store it makes none. */
store *store_open_existing(const char *location, problem *problem);

void store_close(store *store);

/* Makes this process the store's server, which it must do before other threads use the store. Any
 * other process is a tool that may be running beside one: it leaves SQLite's checkpoints to the
 * server, and on PostgreSQL it tells the nodes, as it closes, that anything may have changed. */
void store_serve(store *store);

/* Milliseconds since 1970 by the store's clock, on which every node agrees. */
int64_t store_now(store *store);

/* Whether the clock has jumped forwards since this was last asked: see clock.h. */
bool store_take_clock_jump(store *store);

/* Sets that clock ahead, as seen from this process. For testing deadlines and expiry. */
void store_set_clock_ahead(store *store, int64_t milliseconds);

/* Checks that the store can be read, and then confirms. */
store_status store_ping(store *store);

/* Checks that changes can be committed, and that all which can be read is as durable as a change
 * whose function has returned. A synchronous replica that stalls makes both untrue. */
store_status store_confirm(store *store);

/* The bytes in use. For PostgreSQL it is an estimate. */
store_status store_size(store *store, int64_t *bytes);

/* Fills in the 503 for STORE_UNAVAILABLE, and is false. */
#define refuse_unavailable(problem)                                                                \
    refuse(problem, 503, "store_unavailable",                                                      \
           "The store is not answering. Try again shortly; a move may or may not have been "       \
           "stored, so send it again with its `turn`.")
