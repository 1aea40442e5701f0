/* What the files of the PostgreSQL driver share. */
#pragma once

#include "base/clock.h"
#include "store/notices.h"
#include "store/postgres/link.h"

/* How long a call has to get a link and finish. */
#define POSTGRES_CALL_TIME (5 * SECOND)

typedef struct postgres_links postgres_links;
typedef struct postgres_writer postgres_writer;

typedef struct postgres_store {
    store store;
    char *url;
    postgres_links *links;
    postgres_writer *writer;
    atomic_int_fast64_t clock_offset; /* the database's time less clock_steady() */
    atomic_int_fast64_t next_clock_check;
    atomic_bool has_written;
    bool serving;
} postgres_store;

/* links.c: up to `store_connections` links, opened as they are needed. */

/* It takes over `first`, which is open already. */
postgres_links *postgres_links_new(postgres_store *store, postgres_link *first);
void postgres_links_free(postgres_links *links);

/* Runs work on a link, on the caller's thread. */
store_status postgres_links_run(postgres_links *links, int64_t deadline, sql_work *work,
                                void *context);

/* Sets a place aside for a link that is not one of these, unless it is the only place. */
bool postgres_links_lend_place(postgres_links *links);
void postgres_links_return_place(postgres_links *links);

/* writer.c: transactions, shared commits, and commits that go unanswered. */

postgres_writer *postgres_writer_start(postgres_links *links);
void postgres_writer_stop(postgres_writer *writer);

/* Runs work in a transaction of its own. */
store_status postgres_write(postgres_writer *writer, sql_work *work, void *context);

/* Runs queries in a transaction that may hold other callers' too. `*rows` is the first one's. */
store_status postgres_write_shared(postgres_writer *writer, const sql_query *queries, size_t count,
                                   int64_t *rows);
void postgres_write_later(postgres_writer *writer, const sql_later *later);

/* As store_confirm(). */
store_status postgres_confirm(postgres_writer *writer);

/* channel.c: LISTEN and NOTIFY. A channel is for one thread. */

typedef struct postgres_channel postgres_channel;

postgres_channel *postgres_channel_open(store *store, notice_listener *listener, void *context);
void postgres_channel_close(postgres_channel *channel);

/* Tells the listener what has come, and connects or tests the connection if that is due. Call it
 * each second, and when the socket is readable. False while notices might be missed. */
bool postgres_channel_listen(postgres_channel *channel);

/* Or -1, if it has none. */
int postgres_channel_socket(const postgres_channel *channel);

/* Sends keys, each of which follows a space. NULL means that anything may have changed. */
bool postgres_channel_send(postgres_channel *channel, const char *keys);

/* Tells every node that anything may have changed, for a process that has no channel. */
void postgres_announce_change(postgres_store *store);
