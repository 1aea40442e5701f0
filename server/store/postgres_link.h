/* One connection to PostgreSQL. Nothing here waits past the link's deadline, even for a server that
 * hangs or has vanished. A link that has failed is fit only to be closed, which rolls back its
 * transaction. */
#pragma once

#include <libpq-fe.h>

#include "store/sql.h"

typedef struct postgres_link {
    sql_link link;
    PGconn *connection;
    int64_t deadline; /* on clock_steady() */
    char failure[512];
} postgres_link;

/* Refuses a URL that libpq would misread, since its messages could then quote the password. */
bool postgres_check_url(const char *url, problem *problem);

/* Never NULL: a link that could not connect has failed. */
postgres_link *postgres_connect(const char *url);
void postgres_disconnect(postgres_link *link);

/* Whether the server has said anything to an idle link, which it does only to hang up. */
bool postgres_was_dropped(const postgres_link *link);

/* Runs statements that have no parameters. After a failure it does nothing. */
void postgres_run_script(postgres_link *link, const char *script);

/* The driver's `run`. */
int64_t postgres_run(sql_link *base, const sql_query *query);
