/* What a database must do for the store. The SQL is written once, in what SQLite and PostgreSQL
 * have in common; a driver supplies connections, transactions and a clock.
 *
 * SQLite has one writer at a time. PostgreSQL has many, which cannot deadlock as long as each takes
 * its locks in this order: an advisory lock, sessions, players, and then any other rows. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#include "store/clock.h"
#include "store/store.h"

/* The newest format. migrations/DRIVER-N.sql makes format N from format N - 1. */
enum { STORE_FORMAT = 3 };

/* The most parameters of a statement, and the most columns of its rows. */
enum { SQL_MOST_COLUMNS = 24 };

/* The most queries of one sql_run_together(). */
enum { SQL_MOST_TOGETHER = 8 };

/* A parameter or a column. In a column, `text` is never NULL, what does not apply is zero, and a
 * truth is the integer 0 or 1. */
typedef struct sql_value {
    enum { SQL_NULL, SQL_INTEGER, SQL_REAL, SQL_TEXT } type;
    int64_t integer;
    double real;
    const char *text;
} sql_value;

static inline sql_value sql_integer(int64_t integer) {
    return (sql_value){.type = SQL_INTEGER, .integer = integer};
}

static inline sql_value sql_integer_or_null(int64_t integer) {
    return (sql_value){.type = integer ? SQL_INTEGER : SQL_NULL, .integer = integer};
}

static inline sql_value sql_real(double real) {
    return (sql_value){.type = SQL_REAL, .real = real};
}

/* A NULL text is SQL's null. */
static inline sql_value sql_text(const char *text) {
    return (sql_value){.type = SQL_TEXT, .text = text};
}

/* Static, since a connection knows what it has prepared by address. Parameters are $1, $2... */
typedef struct sql_statement {
    const char *text;
    const char *postgres; /* where PostgreSQL needs other words */

    /* Optional, for a statement that changes at most one row: the same for many sets of parameters
     * at once, on PostgreSQL. Each parameter is an array, and it gives the places, from 1, of the
     * sets that changed their row. */
    const struct sql_statement *for_many;
} sql_statement;

/* A statement that only takes a lock, which SQLite's one writer has no need of. */
#define SQL_LOCK(postgres)                                                                         \
    { "SELECT 1", postgres }

/* The keys of PostgreSQL's advisory locks. The first half of each is "PRLR". */
#define SQL_LOCK_TO_MIGRATE "1347570770, 1"
#define SQL_LOCK_TO_ADD_JOB "1347570770, 2"
#define SQL_LOCK_TO_EXPIRE "1347570770, 3"

/* Sees one row, whose text lasts only as long as the call. It may not run a statement. */
typedef void sql_row_reader(void *context, const sql_value *row);

typedef struct sql_query {
    const sql_statement *statement;
    sql_value parameters[SQL_MOST_COLUMNS];
    sql_row_reader *read_row;
    void *context;
} sql_query;

/* What a driver has made of a statement on one connection. */
typedef struct sql_prepared {
    const sql_statement *statement;
    void *made; /* NULL at first */
} sql_prepared;

/* A connection. A driver's own begins with this. */
typedef struct sql_link {
    store *store;
    bool failed;
    sql_prepared *prepared; /* for the driver to free */
    size_t prepared_count;
} sql_link;

/* Runs statements on a connection. It may be called on another thread while its caller waits. Work
 * is never undone by choice, so it makes its checks before its changes. */
typedef store_status sql_work(sql_link *link, void *context);

/* A query that is sent with the next shared commit, while its caller goes on. */
typedef struct sql_later {
    sql_query query;
    store_listener listener;
} sql_later;

typedef struct sql_driver {
    /* These return what the work did, or STORE_UNAVAILABLE if a statement or the commit failed. */
    store_status (*read)(store *store, sql_work *work, void *context);
    store_status (*write)(store *store, sql_work *work, void *context);
    store_status (*write_alone)(store *store, sql_work *work, void *context);
    /* The listener hears STORE_CONFLICT if the query changed nothing, or was not tried. */
    void (*write_later)(store *store, const sql_later *later);
    /* Returns how many rows the first query read or changed, or marks the link as failed. */
    int64_t (*run)(sql_link *link, const sql_query *queries, size_t count);
    store_status (*confirm)(store *store);
    int64_t (*now)(store *store);
    void (*serve)(store *store);
    void (*close)(store *store);
    bool is_postgres;
} sql_driver;

/* A driver's own state begins with this. */
struct store {
    const sql_driver *driver;
    clock_guard clock;
    atomic_int_fast64_t clock_ahead;
    atomic_int_fast64_t last_complaint;
};

bool sql_is_postgres_url(const char *location);

store *sqlite_open(const char *path, bool may_create, problem *problem);
store *postgres_open(const char *url, bool may_create, problem *problem);

/* The script of a migration, such as ("sqlite", 1). */
const char *sql_migration(const char *driver, int format);

/* A script that fails on either database if a table or column of that format is missing. The caller
 * frees it. */
char *sql_name_every_column(int64_t format);

/* Refuses the store of that name for its format, and is false. */
bool sql_refuse_newer(const char *name, int64_t format, problem *problem);

/* Refuses because there is no store of that name, and is false. */
bool sql_refuse_absent(const char *name, problem *problem);

void sql_log_failure(store *store, const char *reason);

/* Marks the connection's work as failed, and logs why. */
void sql_fail(sql_link *link, const char *reason);

/* The statement's entry on this connection, which lasts until the next call. */
sql_prepared *sql_find_prepared(sql_link *link, const sql_statement *statement);

/* Returns how many rows it read or changed. After a failure it does nothing and returns 0, so work
 * need not check each step. */
int64_t sql_run(sql_link *link, const sql_query *query);

/* Runs queries in order, in one round trip to PostgreSQL, and returns the count of the first. All
 * of them run, so one that depends on the first's success must test for it in its own WHERE. */
int64_t sql_run_together(sql_link *link, const sql_query *queries, size_t count);

#define sql_execute(link, statement, ...) sql_run(link, &(sql_query){statement, {__VA_ARGS__}})
#define sql_select(link, statement, read_row, context, ...)                                        \
    sql_run(link, &(sql_query){statement, {__VA_ARGS__}, read_row, context})

/* Readers of a first column: into an int64_t, a char[ID_SIZE], and a char * for the caller to free.
 */
sql_row_reader sql_read_integer, sql_read_id, sql_read_text;

store_status sql_read(store *store, sql_work *work, void *context);
store_status sql_write(store *store, sql_work *work, void *context);

/* As sql_write(), for work that makes only one call of sql_run() or sql_run_together(). On
 * PostgreSQL only such work shares its commit with others', which makes it far quicker. */
store_status sql_write_alone(store *store, sql_work *work, void *context);

/* Reads or writes with one statement. STORE_MISSING if it touched no row. */
store_status sql_read_query(store *store, sql_query query);
store_status sql_write_query(store *store, sql_query query);
