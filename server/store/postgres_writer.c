/* How changes reach PostgreSQL.
 *
 * Queries that are known in advance, as a move's are, join a queue. Its thread sends all that have
 * gathered as one transaction, in one round trip. If the server refuses any of them, or one is slow
 * or waits for a lock, none is made, and each caller sends its own again alone. So one caller's
 * trouble is never another's, and a batch gives way before PostgreSQL would find it deadlocked.
 *
 * A commit that goes unanswered is most often waiting for a synchronous replica, and goes on
 * waiting after its connection is closed. The writer is then in doubt. It refuses changes, while
 * one caller at a time cancels such waits and tries an empty commit, until one succeeds. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/thread.h"
#include "store/postgres.h"
#include "store/write_queue.h"

/* For how long other callers wait on that try, which is quick if all is well again. */
enum { PATIENCE_MILLISECONDS = 250 };

struct postgres_writer {
    postgres_pool *pool;
    write_queue *queue;
    atomic_bool in_doubt;

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t tried;
    bool trying;
    int64_t patience_ends;
};

typedef struct shared_write {
    write_request request;
    const sql_query *queries;
    size_t count;
    int64_t deadline;
    enum { UNKNOWN, COMMITTED, UNDONE } outcome;
    int64_t rows;
} shared_write;

/* A row's lock is the least that a commit must write, and so must wait for a replica to have. A
 * server that is read-only refuses it even when it finds no row. */
static const sql_statement touch = {
    "SELECT 1 FROM parlor_format WHERE current_setting('synchronous_standby_names') <> '' "
    "FOR KEY SHARE"};

static store_status try_to_commit(sql_link *link, void *context) {
    /* By now their callers have given up, on whatever node. */
    static const sql_statement cancel_waits = {
        "SELECT pg_cancel_backend(pid) FROM pg_stat_activity "
        "WHERE wait_event = 'SyncRep' AND datname = current_database() AND usename = session_user "
        "AND application_name = current_setting('application_name') "
        "AND query_start < now() - $1 * interval '1 millisecond'"};
    (void)context;
    sql_execute(link, &cancel_waits, sql_integer(POSTGRES_CALL_TIME));
    sql_execute(link, &touch, {0});
    return STORE_OK;
}

static bool may_write(postgres_writer *writer, int64_t deadline) {
    if (!writer->in_doubt) {
        return true;
    }
    pthread_mutex_lock(&writer->lock);
    if (writer->trying) {
        while (writer->trying &&
               condition_wait_until(&writer->tried, &writer->lock, writer->patience_ends)) {
        }
    } else if (writer->in_doubt) {
        writer->trying = true;
        writer->patience_ends = clock_steady() + PATIENCE_MILLISECONDS;
        pthread_mutex_unlock(&writer->lock);
        store_status status = postgres_pool_run(writer->pool, deadline, try_to_commit, NULL);
        pthread_mutex_lock(&writer->lock);
        writer->in_doubt = status != STORE_OK;
        writer->trying = false;
        pthread_cond_broadcast(&writer->tried);
    }
    pthread_mutex_unlock(&writer->lock);
    return !writer->in_doubt;
}

static void note_doubt(postgres_writer *writer, const postgres_link *link) {
    if (link->link.failed && !*link->refusal) {
        writer->in_doubt = true;
    }
}

typedef struct transaction {
    postgres_writer *writer;
    sql_work *work;
    void *context;
} transaction;

static store_status transact(sql_link *base, void *context) {
    const transaction *inner = context;
    postgres_link *link = (postgres_link *)base;
    postgres_begin(link);
    store_status status = inner->work(base, inner->context);
    bool reached_commit = !base->failed;
    postgres_commit(link);
    if (reached_commit) {
        note_doubt(inner->writer, link);
    }
    return status;
}

static store_status write_by(postgres_writer *writer, int64_t deadline, transaction inner) {
    return may_write(writer, deadline) ? postgres_pool_run(writer->pool, deadline, transact, &inner)
                                       : STORE_UNAVAILABLE;
}

store_status postgres_write(postgres_writer *writer, sql_work *work, void *context) {
    return write_by(writer, clock_steady() + POSTGRES_CALL_TIME,
                    (transaction){writer, work, context});
}

static shared_write *after(const shared_write *write) {
    return (shared_write *)write->request.next;
}

typedef struct batch {
    postgres_writer *writer;
    shared_write *first;
} batch;

static store_status send_batch(sql_link *base, void *context) {
    static const sql_statement hurry = {"SELECT set_config('statement_timeout', '200ms', true)"};
    static const sql_query opening = {&hurry};
    const batch *batch = context;
    postgres_link *link = (postgres_link *)base;
    if (base->failed) {
        return STORE_UNAVAILABLE;
    }
    size_t count = 1;
    for (shared_write *write = batch->first; write; write = after(write)) {
        count += write->count;
    }
    const sql_query **queries = allocate(count * sizeof(const sql_query *));
    int64_t *rows = allocate(count * sizeof *rows);
    size_t place = 0;
    queries[place++] = &opening;
    for (shared_write *write = batch->first; write; write = after(write)) {
        for (size_t i = 0; i < write->count; i++) {
            queries[place++] = &write->queries[i];
        }
    }
    postgres_run_all(link, queries, count, rows);
    place = 1;
    for (shared_write *write = batch->first; write; write = after(write)) {
        write->outcome = !base->failed ? COMMITTED : *link->refusal ? UNDONE : UNKNOWN;
        write->rows = rows[place];
        place += write->count;
    }
    free(rows);
    free((void *)queries);
    note_doubt(batch->writer, link);
    if (*link->refusal) {
        *link->failure = '\0'; /* whoever is at fault will fail again, and tell of it then */
    }
    return STORE_OK;
}

static void write_batch(void *context, write_request *first) {
    batch batch = {context, (shared_write *)first};
    if (!batch.writer->in_doubt) {
        postgres_pool_run(batch.writer->pool, batch.first->deadline, send_batch, &batch);
    }
}

static store_status send_alone(sql_link *link, void *context) {
    shared_write *write = context;
    write->rows = sql_run_together(link, write->queries, write->count);
    return STORE_OK;
}

store_status postgres_write_shared(postgres_writer *writer, const sql_query *queries, size_t count,
                                   int64_t *rows) {
    shared_write write = {
        .queries = queries, .count = count, .deadline = clock_steady() + POSTGRES_CALL_TIME};
    if (may_write(writer, write.deadline)) {
        write_queue_submit(writer->queue, &write.request);
    }
    store_status status = write.outcome == COMMITTED ? STORE_OK : STORE_UNAVAILABLE;
    if (write.outcome == UNDONE) {
        status = write_by(writer, write.deadline, (transaction){writer, send_alone, &write});
    }
    *rows = status == STORE_OK ? write.rows : 0;
    return status;
}

store_status postgres_confirm(postgres_writer *writer) {
    return postgres_write_shared(writer, &(sql_query){&touch}, 1, &(int64_t){0});
}

postgres_writer *postgres_writer_start(postgres_pool *pool) {
    postgres_writer *writer = allocate(sizeof *writer);
    *writer = (postgres_writer){pool, .lock = PTHREAD_MUTEX_INITIALIZER};
    condition_init(&writer->tried);
    writer->queue = write_queue_start("postgres", write_batch, writer);
    return writer;
}

void postgres_writer_stop(postgres_writer *writer) {
    write_queue_stop(writer->queue);
    pthread_cond_destroy(&writer->tried);
    free(writer);
}
