/* Writes that share a commit. On PostgreSQL each row keeps the number of its transaction. */
#include <pthread.h>
#include <stdlib.h>

#include "scratch.h"
#include "store/sql.h"
#include "support/suite.h"

enum { WRITERS = 24, ROUNDS = 10 };

static store *shared;

static void open_store(void) {
    static const sql_statement create = {
        "CREATE TABLE marks (key BIGINT PRIMARY KEY, value BIGINT CHECK (value >= 0))"};
    shared = scratch_open();
    ck_assert_int_ne(sql_write_query(shared, (sql_query){&create}), STORE_UNAVAILABLE);
}

static void close_store(void) {
    scratch_close(shared);
}

typedef struct writer {
    pthread_t thread;
    int64_t key;
    int64_t value;
    int64_t stored;
    store_status status;
} writer;

/* Two statements, so that a failure of the second has something to undo. */
static store_status mark(sql_link *link, void *context) {
    static const sql_statement insert = {
        "INSERT INTO marks VALUES ($1, NULL) ON CONFLICT DO NOTHING"};
    static const sql_statement update = {
        "UPDATE marks SET value = coalesce(value, $2) WHERE key = $1 RETURNING value"};
    writer *writer = context;
    sql_value key = sql_integer(writer->key);
    sql_query queries[] = {
        {&insert, {key}},
        {&update, {key, sql_integer(writer->value)}, sql_read_integer, &writer->stored},
    };
    return sql_run_together(link, queries, COUNT_OF(queries)) ? STORE_OK : STORE_CONFLICT;
}

static pthread_barrier_t starting_line;

static void *write_mark(void *argument) {
    writer *writer = argument;
    pthread_barrier_wait(&starting_line);
    writer->status = sql_write_alone(shared, mark, writer);
    return NULL;
}

static void write_at_once(writer writers[WRITERS]) {
    pthread_barrier_init(&starting_line, NULL, WRITERS);
    for (int i = 0; i < WRITERS; i++) {
        pthread_create(&writers[i].thread, NULL, write_mark, &writers[i]);
    }
    for (int i = 0; i < WRITERS; i++) {
        pthread_join(writers[i].thread, NULL);
    }
    pthread_barrier_destroy(&starting_line);
}

static int64_t ask(const sql_statement *select) {
    int64_t answer = -1;
    ck_assert_int_eq(sql_read_query(shared, (sql_query){select, {{0}}, sql_read_integer, &answer}),
                     STORE_OK);
    return answer;
}

static const sql_statement count_marks = {"SELECT count(*) FROM marks"};

START_TEST(of_two_that_conflict_one_wins_and_each_gets_its_own_answer) {
    static const sql_statement count_commits = {"SELECT count(DISTINCT xmin::text) FROM marks"};
    for (int round = 0; round < ROUNDS; round++) {
        writer writers[WRITERS];
        for (int i = 0; i < WRITERS; i++) {
            writers[i] = (writer){.key = (round * WRITERS + i) / 2, .value = i};
        }
        write_at_once(writers);
        for (int i = 0; i < WRITERS; i += 2) {
            int winner = writers[i].status == STORE_OK ? i : i + 1;
            ck_assert_int_eq(writers[winner].status, STORE_OK);
            ck_assert_int_eq(writers[winner ^ 1].status, STORE_CONFLICT);
            ck_assert(writers[i].stored == winner && writers[i + 1].stored == winner);
        }
    }
    ck_assert_int_eq(ask(&count_marks), ROUNDS * WRITERS / 2);
    if (getenv("TEST_POSTGRES")) {
        ck_assert_int_lt(ask(&count_commits), ROUNDS * WRITERS / 2);
    }
}
END_TEST

START_TEST(one_that_fails_is_undone_alone) {
    for (int round = 0; round < ROUNDS; round++) {
        writer writers[WRITERS];
        for (int i = 0; i < WRITERS; i++) {
            writers[i] = (writer){.key = round * WRITERS + i, .value = i == round ? -1 : i};
        }
        write_at_once(writers);
        for (int i = 0; i < WRITERS; i++) {
            ck_assert_int_eq(writers[i].status, i == round ? STORE_UNAVAILABLE : STORE_OK);
        }
    }
    ck_assert_int_eq(ask(&count_marks), (intmax_t)ROUNDS * (WRITERS - 1));
}
END_TEST

/* Holds the first writer's key until all the others have written. */
static store_status hold_key(sql_link *link, void *context) {
    static const sql_statement insert = {"INSERT INTO marks VALUES (0, 0)"};
    writer *writers = context;
    sql_execute(link, &insert, {0});
    for (int i = 0; i < WRITERS; i++) {
        pthread_create(&writers[i].thread, NULL, write_mark, &writers[i]);
    }
    for (int i = 1; i < WRITERS; i++) {
        pthread_join(writers[i].thread, NULL);
    }
    return STORE_OK;
}

START_TEST(one_that_waits_for_a_lock_waits_alone) {
    writer writers[WRITERS];
    for (int i = 0; i < WRITERS; i++) {
        writers[i] = (writer){.key = i};
    }
    pthread_barrier_init(&starting_line, NULL, WRITERS);
    ck_assert_int_eq(sql_write(shared, hold_key, writers), STORE_OK);
    pthread_join(writers[0].thread, NULL);
    for (int i = 0; i < WRITERS; i++) {
        ck_assert_int_eq(writers[i].status, i ? STORE_OK : STORE_CONFLICT);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_store, close_store);
    tcase_add_test(tests, of_two_that_conflict_one_wins_and_each_gets_its_own_answer);
    if (getenv("TEST_POSTGRES")) {
        tcase_add_test(tests, one_that_fails_is_undone_alone);
        tcase_add_test(tests, one_that_waits_for_a_lock_waits_alone);
    }
}
