#include "store/postgres/link.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"

#define SETUP_TIME (3 * SECOND)

/* For the connection or, if `local` is "true", for the transaction.
 * - The server gives up just before the driver does, and frees the locks of a node that hangs.
 * - A plan that was made while a table was small, or had no statistics, must still do once it is
 *   large. So rows are read in an index's order, and a page stops at its last row.
 * - The shared SQL relies on each statement seeing what was committed before it.
 * - A reply means stored, on a synchronous standby's disk too. The one stricter setting stands. */
#define SETTINGS(local)                                                                            \
    "SELECT set_config('statement_timeout', '4s', " local "), "                                    \
    "set_config('idle_in_transaction_session_timeout', '5s', " local "), "                         \
    "set_config('enable_seqscan', 'off', " local "), set_config('jit', 'off', " local "), "        \
    "set_config('enable_bitmapscan', 'off', " local "), "                                          \
    "set_config('default_transaction_isolation', 'read committed', " local "), "                   \
    "set_config('extra_float_digits', '3', " local "), "                                           \
    "set_config('synchronous_commit', "                                                            \
    "           CASE current_setting('synchronous_commit') WHEN 'remote_apply' "                   \
    "           THEN 'remote_apply' ELSE 'on' END, " local ")"

/* Keeps the first reason, on one line. */
void postgres_fail(postgres_link *link, const char *reason) {
    if (link->link.failed) {
        return;
    }
    link->link.failed = true;
    size_t length = 0;
    while (*reason && length < sizeof link->failure) {
        int line = (int)strcspn(reason, "\n");
        length += (size_t)snprintf(link->failure + length, sizeof link->failure - length, "%s%.*s",
                                   length ? " " : "", line, reason);
        reason += line + (int)strspn(reason + line, "\n\t ");
    }
}

bool postgres_check_url(const char *url, problem *problem) {
    const char *authority = strstr(url, "://") + strlen("://");
    const char *last_at = strrchr(authority, '@');
    bool misread = last_at && last_at != strpbrk(authority, "@/?");
    PQconninfoOption *parsed = misread ? NULL : PQconninfoParse(url, NULL);
    PQconninfoFree(parsed);
    return parsed ||
           refuse(problem, 503, "store_unavailable",
                  "The store's URL is not understood. Write postgres://USER:PASSWORD@HOST:PORT/"
                  "DATABASE, with only libpq's own parameters after a ?. In a name or password, "
                  "write @ as %%40, / as %%2F, ? as %%3F, & as %%26 and %% as %%25.");
}

/* libpq would print each on standard error, among the log's JSON. One matters: a commit whose wait
 * for a replica is cancelled reports success, though only the primary has it. */
static void heed_warning(void *link, const PGresult *warning) {
    const char *source = PQresultErrorField(warning, PG_DIAG_SOURCE_FUNCTION);
    if (source && strcmp(source, "SyncRepWaitForLSN") == 0) {
        postgres_fail(link, PQresultErrorMessage(warning));
    }
}

/* A pooler answers for itself when a client connects, so it gives a process id of its own. */
static bool finds_pooler(postgres_link *link) {
    static const sql_statement select = {"SELECT 1 WHERE pg_backend_pid() <> $1"};
    link->pooled = true; /* which is safe either way */
    return sql_execute(&link->link, &select, sql_integer(PQbackendPID(link->connection)));
}

/* The URL, as `dbname`, overrides what comes before it. Of several hosts libpq would otherwise take
 * the first that answers, even a standby. */
static const char *const names[] = {"fallback_application_name",
                                    "connect_timeout",
                                    "keepalives_idle",
                                    "target_session_attrs",
                                    "dbname",
                                    "client_encoding",
                                    NULL};
#define VALUES_FOR(url) ((const char *[]){"parlor", "3", "60", "read-write", url, "UTF8", NULL})

bool postgres_is_up(const char *url) {
    return PQpingParams(names, VALUES_FOR(url), true) == PQPING_OK;
}

postgres_link *postgres_connect(store *store, const char *url) {
    postgres_link *link = allocate(sizeof *link);
    link->link.store = store;
    link->connection = must_have(PQconnectdbParams(names, VALUES_FOR(url), true));
    if (PQstatus(link->connection) != CONNECTION_OK || PQsetnonblocking(link->connection, true)) {
        postgres_fail(link, PQerrorMessage(link->connection));
    }
    PQsetNoticeReceiver(link->connection, heed_warning, link);
    PQsetErrorVerbosity(link->connection, PQERRORS_TERSE); /* details may quote a row's secrets */
    link->deadline = clock_steady() + SETUP_TIME;
    link->pooled = finds_pooler(link);
    if (!link->pooled) {
        postgres_run_script(link, SETTINGS("false"));
    }
    return link;
}

void postgres_disconnect(postgres_link *link) {
    PQfinish(link->connection);
    free(link->link.prepared);
    free(link);
}

bool postgres_was_dropped(const postgres_link *link) {
    return poll(&(struct pollfd){PQsocket(link->connection), POLLIN}, 1, 0) != 0;
}

/* An older libpq, such as 15.19, may hold bytes that it has decrypted where poll() cannot see them.
 * So under TLS a wait is cut into short ones, and each ends with a read. */
static int poll_time(const postgres_link *link, int64_t left) {
    enum { SHORT_WAIT = 2 };
    return PQsslInUse(link->connection) && left > SHORT_WAIT ? SHORT_WAIT : (int)left;
}

/* Sends and receives until PQgetResult() would not block. */
static bool await_result(postgres_link *link) {
    PGconn *connection = link->connection;
    int unsent;
    while ((unsent = PQflush(connection)) > 0 || (unsent == 0 && PQisBusy(connection))) {
        struct pollfd socket = {PQsocket(connection), unsent ? POLLIN | POLLOUT : POLLIN};
        int64_t left = link->deadline - clock_steady();
        if (left <= 0) {
            postgres_fail(link, "PostgreSQL did not answer in time");
            return false;
        }
        poll(&socket, 1, poll_time(link, left));
        if (!PQconsumeInput(connection)) {
            unsent = -1;
            break;
        }
    }
    if (unsent) {
        postgres_fail(link, PQerrorMessage(connection));
    }
    return !unsent;
}

static void check_sent(postgres_link *link, int sent) {
    if (!sent) {
        postgres_fail(link, PQerrorMessage(link->connection));
    }
}

/* The next result, for the caller to clear. NULL at the end of a command's, or after a failure. */
static PGresult *next_result(postgres_link *link) {
    return !link->link.failed && await_result(link) ? PQgetResult(link->connection) : NULL;
}

static void check_result(postgres_link *link, const PGresult *result) {
    const char *severity = PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED);
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    if (PQnfields(result) > SQL_MOST_COLUMNS) {
        postgres_fail(link, "A statement has too many columns");
    } else if (PQresultStatus(result) == PGRES_FATAL_ERROR) {
        postgres_fail(link, PQresultErrorMessage(result));
    }
    /* Class 08 is how a pooler says that it lost the server, which may have committed. */
    if (severity && strcmp(severity, "ERROR") == 0 && state && strncmp(state, "08", 2) != 0) {
        snprintf(link->refusal, sizeof link->refusal, "%s", state);
    }
}

/* Reads the results of one command, and gives the last, for the caller to clear. */
static PGresult *collect(postgres_link *link) {
    PGresult *last = NULL;
    for (PGresult *next; (next = next_result(link)); last = next) {
        PQclear(last);
        check_result(link, next);
    }
    return last;
}

/* Outside a transaction, this is where the commit is answered. */
static void end_pipeline(postgres_link *link) {
    PGresult *sync = next_result(link);
    if (PQresultStatus(sync) != PGRES_PIPELINE_SYNC || !PQexitPipelineMode(link->connection)) {
        postgres_fail(link, PQerrorMessage(link->connection));
    }
    PQclear(sync);
}

void postgres_run_script(postgres_link *link, const char *script) {
    if (!link->link.failed) {
        check_sent(link, PQsendQuery(link->connection, script));
        PQclear(collect(link));
    }
}

/* A prepared statement is named by its place in the link's list. */
static sql_prepared *find_name(postgres_link *link, const sql_query *query,
                               char name[POSTGRES_NUMBER_SIZE]) {
    sql_prepared *prepared = sql_find_prepared(&link->link, query->statement);
    snprintf(name, POSTGRES_NUMBER_SIZE, "%td", prepared - link->link.prepared);
    return prepared;
}

static void prepare(postgres_link *link, const sql_query *query) {
    char name[POSTGRES_NUMBER_SIZE];
    if (!sql_find_prepared(&link->link, query->statement)->made) {
        postgres_parameters encoded;
        postgres_encode(query, &encoded);
        find_name(link, query, name)->made = link;
        check_sent(link, PQsendPrepare(link->connection, name, encoded.text, encoded.count,
                                       encoded.types));
        PQclear(collect(link));
    }
}

static void send_query(postgres_link *link, const sql_query *query) {
    postgres_parameters encoded;
    postgres_encode(query, &encoded);
    if (link->pooled) {
        check_sent(link, PQsendQueryParams(link->connection, encoded.text, encoded.count,
                                           encoded.types, encoded.values, NULL, NULL, 0));
    } else {
        char name[POSTGRES_NUMBER_SIZE];
        find_name(link, query, name);
        check_sent(link, PQsendQueryPrepared(link->connection, name, encoded.count, encoded.values,
                                             NULL, NULL, 0));
    }
}

/* Returns how many it sent. */
static size_t send_if(postgres_link *link, bool wanted, const char *command) {
    if (wanted) {
        check_sent(link,
                   PQsendQueryParams(link->connection, command, 0, NULL, NULL, NULL, NULL, 0));
    }
    return wanted;
}

static void skip_results(postgres_link *link, size_t commands) {
    while (commands--) {
        PQclear(collect(link));
    }
}

void postgres_run_all(postgres_link *link, const sql_query *const queries[], size_t count,
                      int64_t rows[]) {
    for (size_t i = 0; i < count && !link->pooled && !link->link.failed; i++) {
        prepare(link, queries[i]);
    }
    if (link->link.failed) {
        return;
    }
    /* A pipeline is one transaction by itself, but a pooled one must choose its isolation. */
    bool begins = PQtransactionStatus(link->connection) == PQTRANS_IDLE &&
                  (link->in_transaction || link->pooled);
    check_sent(link, PQenterPipelineMode(link->connection));
    size_t before = send_if(link, begins, "BEGIN ISOLATION LEVEL READ COMMITTED");
    before += send_if(link, begins && link->pooled, SETTINGS("true"));
    for (size_t i = 0; i < count; i++) {
        send_query(link, queries[i]);
    }
    size_t after = send_if(link, begins && !link->in_transaction, "COMMIT");
    check_sent(link, PQpipelineSync(link->connection));

    PGresult **results = allocate(count * sizeof(PGresult *));
    skip_results(link, before);
    for (size_t i = 0; i < count; i++) {
        results[i] = collect(link);
    }
    skip_results(link, after);
    end_pipeline(link);
    for (size_t i = 0; i < count; i++) {
        rows[i] = link->link.failed ? 0 : postgres_pass_rows(results[i], queries[i]);
        PQclear(results[i]);
    }
    free((void *)results);
}

/* BEGIN goes with the first query, and so costs no round trip. */
void postgres_begin(postgres_link *link) {
    link->in_transaction = true;
}

void postgres_commit(postgres_link *link) {
    link->in_transaction = false;
    if (PQtransactionStatus(link->connection) != PQTRANS_IDLE) {
        postgres_run_script(link, "COMMIT");
    }
}
