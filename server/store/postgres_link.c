#include "store/postgres_link.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"

/* From the catalog pg_type, where they never change. */
enum { BOOLEAN = 16, BIGINT = 20, INTEGER = 23, TEXT = 25, DOUBLE_PRECISION = 701, NUMERIC = 1700 };

enum { NUMBER_SIZE = 32 };

#define SETUP_TIME (3 * SECOND)

static const char settings[] =
    /* The server gives up just before the driver does, and frees the locks of a node that hangs. */
    "SET statement_timeout = '4s'; SET idle_in_transaction_session_timeout = '5s';"
    /* The shared SQL relies on each statement seeing what was committed before it. */
    "SET default_transaction_isolation = 'read committed';"
    /* A plan that was prepared while a table was small must still do once it is large. */
    "SET enable_seqscan = off; SET jit = off;"
    "SET extra_float_digits = 3; SET client_encoding = 'UTF8';"
    /* A reply means stored. Any stricter setting stands. */
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'";

/* Keeps the first reason, on one line. */
static void fail(postgres_link *link, const char *reason) {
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

/* libpq would print it on standard error, among the log's JSON. */
static void ignore_notice(void *context, const char *notice) {
    (void)context;
    (void)notice;
}

postgres_link *postgres_connect(const char *url) {
    /* The URL comes last, so that it may override these. */
    const char *names[] = {"fallback_application_name", "connect_timeout", "keepalives_idle",
                           "dbname", NULL};
    const char *values[] = {"parlor", "3", "60", url, NULL};
    postgres_link *link = allocate(sizeof *link);
    link->connection = must_have(PQconnectdbParams(names, values, true));
    if (PQstatus(link->connection) != CONNECTION_OK || PQsetnonblocking(link->connection, true)) {
        fail(link, PQerrorMessage(link->connection));
    }
    PQsetNoticeProcessor(link->connection, ignore_notice, NULL);
    PQsetErrorVerbosity(link->connection, PQERRORS_TERSE); /* details may quote a row's secrets */
    link->deadline = clock_steady() + SETUP_TIME;
    postgres_run_script(link, settings);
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

/* Sends and receives until PQgetResult() would not block. */
static bool await_result(postgres_link *link) {
    PGconn *connection = link->connection;
    int unsent;
    while ((unsent = PQflush(connection)) > 0 || (unsent == 0 && PQisBusy(connection))) {
        struct pollfd socket = {PQsocket(connection), unsent ? POLLIN | POLLOUT : POLLIN};
        int64_t left = link->deadline - clock_steady();
        if (left <= 0 || poll(&socket, 1, (int)left) == 0) {
            fail(link, "PostgreSQL did not answer in time");
            return false;
        }
        if (!PQconsumeInput(connection)) {
            unsent = -1;
            break;
        }
    }
    if (unsent) {
        fail(link, PQerrorMessage(connection));
    }
    return !unsent;
}

/* Given what a PQsend function returned, gives its last result to be cleared, or fails. */
static PGresult *collect(postgres_link *link, int sent) {
    PGresult *last = NULL;
    if (!sent) {
        fail(link, PQerrorMessage(link->connection));
    }
    /* A statement on its own is committed only once the results have run out. */
    for (PGresult *next;
         !link->link.failed && await_result(link) && (next = PQgetResult(link->connection));) {
        PQclear(last);
        last = next;
        if (PQresultStatus(last) != PGRES_COMMAND_OK && PQresultStatus(last) != PGRES_TUPLES_OK) {
            fail(link, PQresultErrorMessage(last));
        }
    }
    if (link->link.failed) {
        PQclear(last);
        return NULL;
    }
    return last;
}

void postgres_run_script(postgres_link *link, const char *script) {
    if (!link->link.failed) {
        PQclear(collect(link, PQsendQuery(link->connection, script)));
    }
}

/* A query's parameters as libpq takes them. Each statement is prepared with all of them, used or
 * not, and with their types spelled out: PostgreSQL would guess 32-bit integers, or text. */
typedef struct parameters {
    Oid types[SQL_MOST_COLUMNS];
    const char *values[SQL_MOST_COLUMNS];
    char numbers[SQL_MOST_COLUMNS][NUMBER_SIZE];
} parameters;

static void encode(const sql_value *given, parameters *encoded) {
    for (size_t i = 0; i < SQL_MOST_COLUMNS; i++) {
        sql_value value = given[i];
        encoded->types[i] = BIGINT; /* only integers are ever null */
        encoded->values[i] = value.type == SQL_NULL ? NULL : encoded->numbers[i];
        if (value.type == SQL_INTEGER) {
            snprintf(encoded->numbers[i], NUMBER_SIZE, "%" PRId64, value.integer);
        } else if (value.type == SQL_REAL) {
            encoded->types[i] = DOUBLE_PRECISION;
            snprintf(encoded->numbers[i], NUMBER_SIZE, "%.17g", value.real);
        } else if (value.type == SQL_TEXT) {
            encoded->types[i] = TEXT;
            encoded->values[i] = value.text;
        }
    }
}

static sql_value decode(const PGresult *result, int row, int column) {
    const char *text = PQgetvalue(result, row, column);
    Oid type = PQftype(result, column);
    if (PQgetisnull(result, row, column)) {
        return (sql_value){.text = ""};
    }
    if (type == BOOLEAN) {
        return (sql_value){SQL_INTEGER, .integer = *text == 't', .text = ""};
    }
    /* A sum of integers is NUMERIC, and so is their mean, which has a point. */
    if (type == BIGINT || type == INTEGER || (type == NUMERIC && !strchr(text, '.'))) {
        return (sql_value){SQL_INTEGER, .integer = strtoll(text, NULL, 10), .text = ""};
    }
    if (type == DOUBLE_PRECISION || type == NUMERIC) {
        return (sql_value){SQL_REAL, .real = strtod(text, NULL), .text = ""};
    }
    return sql_text(text);
}

/* Finds the statement's name on this link, preparing it on first use. */
static bool prepare(postgres_link *link, const sql_statement *statement, const Oid *types,
                    char name[NUMBER_SIZE]) {
    sql_prepared *prepared = sql_find_prepared(&link->link, statement);
    snprintf(name, NUMBER_SIZE, "%td", prepared - link->link.prepared);
    if (!prepared->made) {
        const char *text = statement->postgres ? statement->postgres : statement->text;
        prepared->made = link;
        PQclear(
            collect(link, PQsendPrepare(link->connection, name, text, SQL_MOST_COLUMNS, types)));
    }
    return !link->link.failed;
}

int64_t postgres_run(sql_link *base, const sql_query *query) {
    postgres_link *link = (postgres_link *)base;
    parameters encoded;
    char name[NUMBER_SIZE];
    encode(query->parameters, &encoded);
    if (!prepare(link, query->statement, encoded.types, name)) {
        return 0;
    }
    PGresult *result = collect(link, PQsendQueryPrepared(link->connection, name, SQL_MOST_COLUMNS,
                                                         encoded.values, NULL, NULL, 0));
    if (!result) {
        return 0;
    }
    if (PQnfields(result) > SQL_MOST_COLUMNS) {
        fail(link, "A statement has too many columns");
        PQclear(result);
        return 0;
    }
    for (int row = 0; query->read_row && row < PQntuples(result); row++) {
        sql_value values[SQL_MOST_COLUMNS];
        for (int column = 0; column < PQnfields(result); column++) {
            values[column] = decode(result, row, column);
        }
        query->read_row(query->context, values);
    }
    int64_t rows = strtoll(PQcmdTuples(result), NULL, 10);
    PQclear(result);
    return rows;
}
