/* How changes reach PostgreSQL.
 *
 * Queries that are known in advance, as a move's are, join a queue. Its thread sends all that have
 * gathered as one transaction, in one round trip, and plain moves as one statement. If the server
 * refuses any of them, or one is slow or waits for a lock, none is made, and each caller sends its
 * own again alone. So one caller's trouble is never another's, and a batch gives way before
 * PostgreSQL would find it deadlocked.
 *
 * A commit that goes unanswered is most often waiting for a synchronous replica, and goes on
 * waiting after its connection is closed. The writer is then in doubt. It refuses changes, while
 * one caller at a time cancels such waits and tries an empty commit, until one succeeds. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/thread.h"
#include "store/postgres/driver.h"
#include "store/write_queue.h"

/* For how long other callers wait on that try, which is quick if all is well again. */
enum { PATIENCE_MILLISECONDS = 250 };

struct postgres_writer {
    postgres_links *links;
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
    size_t place; /* of its first query among its batch's, or 0 if it was merged with others */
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
        store_status status = postgres_links_run(writer->links, deadline, try_to_commit, NULL);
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
    return may_write(writer, deadline)
               ? postgres_links_run(writer->links, deadline, transact, &inner)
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

/* The writes of a batch that go as one query, and then all its queries. */
typedef struct batch_plan {
    shared_write **merged;
    size_t merged_count;
    sql_query merged_query;
    const sql_query **queries;
    size_t query_count;
} batch_plan;

static void note_merged_row(void *context, const sql_value *row) {
    batch_plan *plan = context;
    plan->merged[row[0].integer - 1]->rows = 1;
}

static bool can_merge(const batch_plan *plan, const shared_write *write) {
    const sql_statement *statement = write->queries->statement;
    return write->count == 1 && statement->for_many &&
           (!plan->merged_count || plan->merged[0]->queries->statement == statement);
}

static void plan_batch(const batch *batch, batch_plan *plan) {
    /* Planning the merged statement anew for each batch would take longer than running it. */
    static const sql_statement hurry = {
        "SELECT set_config('statement_timeout', '200ms', true), "
        "set_config('plan_cache_mode', 'force_generic_plan', true)"};
    static const sql_query opening = {&hurry};
    size_t most = 2;
    for (shared_write *write = batch->first; write; write = after(write)) {
        most += write->count;
    }
    const sql_query **alike = allocate(most * sizeof(const sql_query *));
    *plan = (batch_plan){allocate(most * sizeof(shared_write *)),
                         .queries = allocate(most * sizeof(const sql_query *))};
    plan->queries[plan->query_count++] = &opening;
    for (shared_write *write = batch->first; write; write = after(write)) {
        if (can_merge(plan, write)) {
            alike[plan->merged_count] = write->queries;
            plan->merged[plan->merged_count++] = write;
            continue;
        }
        write->place = plan->query_count;
        for (size_t i = 0; i < write->count; i++) {
            plan->queries[plan->query_count++] = &write->queries[i];
        }
    }
    if (plan->merged_count) {
        plan->merged_query = postgres_merge(alike, plan->merged_count);
        plan->merged_query.read_row = note_merged_row;
        plan->merged_query.context = plan;
        plan->queries[plan->query_count++] = &plan->merged_query;
    }
    free((void *)alike);
}

static store_status send_batch(sql_link *base, void *context) {
    const batch *batch = context;
    postgres_link *link = (postgres_link *)base;
    if (base->failed) {
        return STORE_UNAVAILABLE;
    }
    batch_plan plan;
    plan_batch(batch, &plan);
    int64_t *rows = allocate(plan.query_count * sizeof *rows);
    postgres_run_all(link, plan.queries, plan.query_count, rows);
    for (shared_write *write = batch->first; write; write = after(write)) {
        write->outcome = !base->failed ? COMMITTED : *link->refusal ? UNDONE : UNKNOWN;
        write->rows = write->place ? rows[write->place] : write->rows;
    }
    free(rows);
    postgres_free_merged(&plan.merged_query);
    free((void *)plan.merged);
    free((void *)plan.queries);
    note_doubt(batch->writer, link);
    if (*link->refusal) {
        *link->failure = '\0'; /* whoever is at fault will fail again, and tell of it then */
    }
    return STORE_OK;
}

static void write_batch(void *context, write_request *first) {
    batch batch = {context, (shared_write *)first};
    if (!batch.writer->in_doubt) {
        postgres_links_run(batch.writer->links, batch.first->deadline, send_batch, &batch);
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

typedef struct later_write {
    shared_write write;
    sql_later later;
} later_write;

static void tell_listener(write_request *request) {
    later_write *own = (later_write *)request;
    const shared_write *write = &own->write;
    store_status status = write->outcome == COMMITTED && write->rows ? STORE_OK : STORE_CONFLICT;
    own->later.listener.hear(own->later.listener.context,
                             write->outcome == UNKNOWN ? STORE_UNAVAILABLE : status);
    free(own);
}

/* Settling a doubt, or sending a query again alone, needs a caller who can wait. */
void postgres_write_later(postgres_writer *writer, const sql_later *later) {
    if (writer->in_doubt) {
        later->listener.hear(later->listener.context, STORE_CONFLICT);
        return;
    }
    later_write *own = allocate(sizeof *own);
    *own = (later_write){
        {.queries = &own->later.query, .count = 1, .deadline = clock_steady() + POSTGRES_CALL_TIME},
        *later};
    write_queue_add(writer->queue, &own->write.request, tell_listener);
}

store_status postgres_confirm(postgres_writer *writer) {
    return postgres_write_shared(writer, &(sql_query){&touch}, 1, &(int64_t){0});
}

postgres_writer *postgres_writer_start(postgres_links *links) {
    postgres_writer *writer = allocate(sizeof *writer);
    *writer = (postgres_writer){links, .lock = PTHREAD_MUTEX_INITIALIZER};
    condition_init(&writer->tried);
    writer->queue = write_queue_start("postgres", write_batch, writer);
    return writer;
}

void postgres_writer_stop(postgres_writer *writer) {
    write_queue_stop(writer->queue);
    pthread_cond_destroy(&writer->tried);
    free(writer);
}
