/* One connection to PostgreSQL. Nothing here waits past the link's deadline, even for a server that
 * hangs or has vanished. A link that has failed is fit only to be closed, which rolls back its
 * transaction.
 *
 * A pooler, such as PgBouncer, may give each transaction another of the server's connections, which
 * other clients have used too. So a link that finds a pooler in its way leaves nothing on the
 * server: it names no statement, and makes its settings again in each transaction. */
#pragma once

#include <libpq-fe.h>

#include "store/sql.h"

typedef struct postgres_link {
    sql_link link;
    PGconn *connection;
    int64_t deadline; /* on clock_steady() */
    bool pooled;
    bool in_transaction;
    char failure[512];
    /* The SQLSTATE, if it failed because the server refused a statement. Only then is its
     * transaction known to be undone. */
    char refusal[sizeof "00000"];
} postgres_link;

/* Refuses a URL that libpq would misread, since its messages could then quote the password. */
bool postgres_check_url(const char *url, problem *problem);

/* Never NULL: a link that could not connect has failed. */
postgres_link *postgres_connect(store *store, const char *url);

/* Whether the server answers, even if only to refuse. */
bool postgres_is_up(const char *url);

void postgres_disconnect(postgres_link *link);

/* Whether the server has said anything to an idle link, which it does only to hang up. */
bool postgres_was_dropped(const postgres_link *link);

/* Marks the link as failed. After that, the functions below do nothing. */
void postgres_fail(postgres_link *link, const char *reason);

/* What is run between these is one transaction. Otherwise each call is one. */
void postgres_begin(postgres_link *link);
void postgres_commit(postgres_link *link);

/* Runs queries in one round trip. Only if all succeed does it pass on their rows, and count in
 * `rows` how many each read or changed. */
void postgres_run_all(postgres_link *link, const sql_query *const queries[], size_t count,
                      int64_t rows[]);

/* Runs statements that have no parameters. It is part of a transaction only after a query. */
void postgres_run_script(postgres_link *link, const char *script);

/* In values.c: a query's parameters as libpq takes them, and a result's rows. */
enum { POSTGRES_NUMBER_SIZE = 32 };

typedef struct postgres_parameters {
    const char *text; /* of the statement */
    int count;
    Oid types[SQL_MOST_COLUMNS];
    const char *values[SQL_MOST_COLUMNS];
    char numbers[SQL_MOST_COLUMNS][POSTGRES_NUMBER_SIZE];
} postgres_parameters;

void postgres_encode(const sql_query *query, postgres_parameters *encoded);

/* Gives each row to the query's reader. Returns how many rows were read or changed. */
int64_t postgres_pass_rows(PGresult *result, const sql_query *query);

/* In schema.c: creates or upgrades the tables, in one transaction that other nodes wait
 * for. A schema that is damaged, foreign or of a newer format is refused, and is unchanged once the
 * link is closed. */
bool postgres_migrate(postgres_link *link, bool may_create, problem *problem);

/* One query of their statement's `for_many`, in place of one or more that share that statement. */
sql_query postgres_merge(const sql_query *const queries[], size_t count);
void postgres_free_merged(sql_query *merged);
