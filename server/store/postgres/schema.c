/* A PostgreSQL store as a whole: the first schema on the search path, usually `public`. Its table
 * `parlor_format` marks it as ours, and holds its format. */
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "store/postgres/link.h"

/* Long, since an upgrade may have to index a large table. */
#define MIGRATION_TIME (10 * MINUTE)

/* What an extension brought does not make a schema someone else's. */
#define RELATIONS                                                                                  \
    "SELECT 1 FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace "                        \
    "WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT EXISTS "    \
    "(SELECT FROM pg_depend WHERE classid = c.tableoid AND objid = c.oid AND deptype = 'e') "

static bool refuse_failure(const postgres_link *link, problem *problem) {
    return refuse(problem, 503, "store_unavailable", "Cannot use the PostgreSQL store: %s",
                  link->failure);
}

static bool refuse_damaged(const postgres_link *link, problem *problem) {
    return refuse(problem, 503, "store_unavailable",
                  "The store in the database %s is damaged: restore a backup. %s",
                  PQdb(link->connection), link->failure);
}

/* Players' names may hold any character. SQL_ASCII stores bytes as they come. */
static bool check_encoding(const postgres_link *link, problem *problem) {
    const char *encoding = PQparameterStatus(link->connection, "server_encoding");
    return !encoding || strcmp(encoding, "UTF8") == 0 || strcmp(encoding, "SQL_ASCII") == 0 ||
           refuse(problem, 503, "store_unavailable",
                  "The database %s is encoded in %s. Create one with ENCODING 'UTF8'.",
                  PQdb(link->connection), encoding);
}

/* The format of an empty schema is 0. */
static bool read_format(postgres_link *link, int64_t *format, problem *problem) {
    static const sql_statement find_mark = {RELATIONS "AND relname = 'parlor_format'"};
    static const sql_statement find_any = {RELATIONS "LIMIT 1"};
    static const sql_statement select = {"SELECT format FROM parlor_format"};
    const char *database = PQdb(link->connection);
    bool marked = sql_execute(&link->link, &find_mark, {0});
    if (marked) {
        sql_select(&link->link, &select, sql_read_integer, format, {0});
    } else if (sql_execute(&link->link, &find_any, {0})) {
        return refuse(problem, 503, "store_unavailable",
                      "%s is another program's database, not a Parlor store. Name a Parlor store, "
                      "or an empty database.",
                      database);
    }
    if (link->link.failed) {
        return refuse_failure(link, problem);
    }
    if (*format > STORE_FORMAT) {
        return sql_refuse_newer(database, *format, problem);
    }
    return !marked || *format > 0 || refuse_damaged(link, problem);
}

bool postgres_migrate(postgres_link *link, bool may_create, problem *problem) {
    static const sql_statement take_time = {"SELECT set_config('statement_timeout', '0', true), "
                                            "set_config('enable_seqscan', 'on', true)"};
    static const sql_statement take_turn = {"SELECT pg_advisory_xact_lock(" SQL_LOCK_TO_MIGRATE
                                            ")"};
    static const sql_statement stamp = {"UPDATE parlor_format SET format = $1"};
    int64_t format = 0;
    link->deadline = clock_steady() + MIGRATION_TIME;
    postgres_begin(link);
    sql_execute(&link->link, &take_time, {0});
    sql_execute(&link->link, &take_turn, {0});
    if (!read_format(link, &format, problem) || !check_encoding(link, problem)) {
        return false;
    }
    if (!format && !may_create) {
        return sql_refuse_absent(PQdb(link->connection), problem);
    }
    if (format) {
        char *script = sql_name_every_column(format);
        postgres_run_script(link, script);
        free(script);
    }
    if (link->link.failed) {
        return refuse_damaged(link, problem);
    }
    for (int next = (int)format + 1; next <= STORE_FORMAT; next++) {
        postgres_run_script(link, sql_migration("postgres", next));
        sql_execute(&link->link, &stamp, sql_integer(next));
    }
    postgres_commit(link);
    return !link->link.failed || refuse_failure(link, problem);
}
