/* The SQLite driver: a few connections for reading, and one for the thread that does all the
 * writing, which runs each batch of work in one transaction. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"
#include "store/sql.h"
#include "store/sqlite/file.h"
#include "store/write_queue.h"

enum { READERS = 4, PAGES_BETWEEN_CHECKPOINTS = 1000 };

typedef struct sqlite_link {
    sql_link link;
    sqlite3 *database;
} sqlite_link;

typedef struct sqlite_write {
    write_request request;
    sql_work *work;
    void *context;
    store_status status;
} sqlite_write;

typedef struct sqlite_store {
    store store;
    sqlite_link writer;
    sqlite_link readers[READERS];
    write_queue *writes;

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t has_reader;
    sqlite_link *idle_readers[READERS];
    size_t idle_count;
} sqlite_store;

/* SQLite would number each $N by its first appearance, but ?N is the Nth. */
static sqlite3_stmt *compile(sqlite3 *database, const char *statement) {
    char *text = copy_text(statement);
    for (char *mark = text; (mark = strchr(mark, '$')); mark++) {
        *mark = isdigit((unsigned char)mark[1]) ? '?' : '$';
    }
    sqlite3_stmt *compiled;
    sqlite3_prepare_v3(database, text, -1, SQLITE_PREPARE_PERSISTENT, &compiled, NULL);
    free(text);
    return compiled;
}

static sqlite3_stmt *prepare(sqlite_link *link, const sql_statement *statement) {
    sql_prepared *prepared = sql_find_prepared(&link->link, statement);
    if (!prepared->made) {
        prepared->made = compile(link->database, statement->text);
    }
    return prepared->made;
}

static void bind_parameters(sqlite3_stmt *compiled, const sql_value *parameters) {
    for (int i = sqlite3_bind_parameter_count(compiled); i > 0; i--) {
        sql_value value = parameters[i - 1];
        if (value.type == SQL_INTEGER) {
            sqlite3_bind_int64(compiled, i, value.integer);
        } else if (value.type == SQL_REAL) {
            sqlite3_bind_double(compiled, i, value.real);
        } else if (value.type == SQL_TEXT) {
            sqlite3_bind_text(compiled, i, value.text, -1, SQLITE_STATIC);
        } else {
            sqlite3_bind_null(compiled, i);
        }
    }
}

static void pass_row(sqlite3_stmt *compiled, const sql_query *query) {
    sql_value row[SQL_MOST_COLUMNS];
    for (int i = 0; i < sqlite3_column_count(compiled); i++) {
        int type = sqlite3_column_type(compiled, i);
        row[i] = (sql_value){.text = ""};
        if (type == SQLITE_INTEGER) {
            row[i].type = SQL_INTEGER;
            row[i].integer = sqlite3_column_int64(compiled, i);
        } else if (type == SQLITE_FLOAT) {
            row[i].type = SQL_REAL;
            row[i].real = sqlite3_column_double(compiled, i);
        } else if (type == SQLITE_TEXT) {
            row[i] = sql_text(must_have((void *)sqlite3_column_text(compiled, i)));
        }
    }
    query->read_row(query->context, row);
}

static int64_t run_one(sql_link *base, const sql_query *query) {
    sqlite_link *link = (sqlite_link *)base;
    sqlite3_stmt *compiled = prepare(link, query->statement);
    if (!compiled) {
        sql_fail(base, sqlite3_errmsg(link->database));
        return 0;
    }
    if (sqlite3_column_count(compiled) > SQL_MOST_COLUMNS) {
        sql_fail(base, "A statement has too many columns");
        return 0;
    }
    bind_parameters(compiled, query->parameters);
    int64_t rows = 0;
    int outcome;
    for (; (outcome = sqlite3_step(compiled)) == SQLITE_ROW; rows++) {
        if (query->read_row) {
            pass_row(compiled, query);
        }
    }
    if (outcome != SQLITE_DONE) {
        sql_fail(base, sqlite3_errmsg(link->database));
        rows = 0;
    } else if (!sqlite3_stmt_readonly(compiled)) {
        rows = sqlite3_changes64(link->database);
    }
    sqlite3_reset(compiled);
    return rows;
}

static int64_t run(sql_link *link, const sql_query *queries, size_t count) {
    int64_t rows = run_one(link, &queries[0]);
    for (size_t i = 1; i < count && !link->failed; i++) {
        run_one(link, &queries[i]);
    }
    return link->failed ? 0 : rows;
}

static store_status read_with(store *base, sql_work *work, void *context) {
    sqlite_store *store = (sqlite_store *)base;
    pthread_mutex_lock(&store->lock);
    while (!store->idle_count) {
        pthread_cond_wait(&store->has_reader, &store->lock);
    }
    sqlite_link *reader = store->idle_readers[--store->idle_count];
    pthread_mutex_unlock(&store->lock);

    reader->link.failed = false;
    store_status status = work(&reader->link, context);
    status = reader->link.failed ? STORE_UNAVAILABLE : status;

    pthread_mutex_lock(&store->lock);
    store->idle_readers[store->idle_count++] = reader;
    pthread_mutex_unlock(&store->lock);
    pthread_cond_signal(&store->has_reader);
    return status;
}

static void commit_together(void *context, write_request *first) {
    static const sql_statement begin = {"BEGIN IMMEDIATE"};
    static const sql_statement commit = {"COMMIT"};
    sqlite_link *writer = context;
    writer->link.failed = false;
    sql_execute(&writer->link, &begin, {0});
    for (write_request *each = first; each; each = each->next) {
        sqlite_write *write = (sqlite_write *)each;
        write->status = write->work(&writer->link, write->context);
    }
    sql_execute(&writer->link, &commit, {0});
    if (!sqlite3_get_autocommit(writer->database)) {
        sqlite3_exec(writer->database, "ROLLBACK", NULL, NULL, NULL);
    }
    for (write_request *each = first; each && writer->link.failed; each = each->next) {
        ((sqlite_write *)each)->status = STORE_UNAVAILABLE;
    }
}

static store_status write_with(store *base, sql_work *work, void *context) {
    sqlite_write write = {.work = work, .context = context};
    write_queue_submit(((sqlite_store *)base)->writes, &write.request);
    return write.status;
}

typedef struct later_write {
    sqlite_write write;
    sql_later later;
} later_write;

static store_status change_a_row(sql_link *link, void *query) {
    return sql_run(link, query) ? STORE_OK : STORE_CONFLICT;
}

static void tell_listener(write_request *request) {
    later_write *own = (later_write *)request;
    own->later.listener.hear(own->later.listener.context, own->write.status);
    free(own);
}

static void write_later(store *base, const sql_later *later) {
    later_write *own = allocate(sizeof *own);
    *own = (later_write){{.work = change_a_row, .context = &own->later.query}, *later};
    write_queue_add(((sqlite_store *)base)->writes, &own->write.request, tell_listener);
}

/* Readers see a commit only once it is on the disk. */
static store_status confirm(store *store) {
    (void)store;
    return STORE_OK;
}

static void serve(store *base) {
    sqlite3 *writer = ((sqlite_store *)base)->writer.database;
    sqlite3_wal_autocheckpoint(writer, PAGES_BETWEEN_CHECKPOINTS);
    /* 8 MiB, for the indexes that every move goes through. */
    sqlite3_exec(writer, "PRAGMA cache_size = -8192", NULL, NULL, NULL);
}

static int64_t now(store *store) {
    (void)store;
    return clock_wall();
}

static void disconnect(sqlite_link *link) {
    for (size_t i = 0; i < link->link.prepared_count; i++) {
        sqlite3_finalize(link->link.prepared[i].made);
    }
    free(link->link.prepared);
    sqlite3_close(link->database);
}

/* The writer goes last, and so folds the write-ahead log into the file. */
static void free_store(sqlite_store *store) {
    for (size_t i = 0; i < READERS; i++) {
        disconnect(&store->readers[i]);
    }
    if (store->writes) {
        sqlite_put_to_rest(store->writer.database);
    }
    disconnect(&store->writer);
    free(store);
}

static void close_store(store *base) {
    sqlite_store *store = (sqlite_store *)base;
    write_queue_stop(store->writes);
    free_store(store);
}

static bool connect_link(sqlite_store *store, sqlite_link *link, const char *path, int flags,
                         problem *problem) {
    link->link.store = &store->store;
    link->database = sqlite_connect(path, flags, problem);
    return link->database != NULL;
}

store *sqlite_open(const char *path, bool may_create, problem *problem) {
    static const sql_driver driver = {read_with, write_with, write_with, write_later, run,
                                      confirm,   now,        serve,      close_store};
    /* Counting its memory costs SQLite a lock for every allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    if (!sqlite_provide_file(path, may_create, problem)) {
        return NULL;
    }
    sqlite_store *store = allocate(sizeof *store);
    store->store.driver = &driver;
    bool ready = connect_link(store, &store->writer, path, SQLITE_OPEN_READWRITE, problem) &&
                 sqlite_migrate(store->writer.database, path, problem);
    for (size_t i = 0; ready && i < READERS; i++) {
        ready = connect_link(store, &store->readers[i], path, SQLITE_OPEN_READONLY, problem);
        store->idle_readers[store->idle_count++] = &store->readers[i];
    }
    if (!ready) {
        free_store(store);
        return NULL;
    }
    pthread_mutex_init(&store->lock, NULL);
    pthread_cond_init(&store->has_reader, NULL);
    store->writes = write_queue_start("sqlite", commit_together, &store->writer);
    return &store->store;
}
