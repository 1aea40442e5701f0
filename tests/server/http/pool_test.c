#include <semaphore.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "http/pool.h"
#include "support/suite.h"

enum { MANY = 5000 };

/* A task's client is a letter. One in upper case does not finish until it is told to. */
typedef struct job {
    pool_task task;
    char client;
    unsigned microseconds;
    atomic_int runs;
    bool was_displaced;
    bool goes_on; /* after its thread has left it */
} job;

static job jobs[MANY];
static size_t job_count;
static sem_t started;
static sem_t may_finish;
static char order[MANY + 1]; /* the clients, as their tasks started */
static atomic_size_t start_count;

static bool run(pool_task *task) {
    job *running = OWNER_OF(task, job, task);
    order[start_count++] = running->client;
    running->runs++;
    sem_post(&started);
    if (running->client < 'a') {
        sem_wait(&may_finish);
    } else if (running->microseconds) {
        usleep(running->microseconds);
    }
    return !running->goes_on;
}

static void note_displaced(pool_task *task) {
    OWNER_OF(task, job, task)->was_displaced = true;
}

static pool *start(size_t threads, size_t most_queued) {
    memset(jobs, 0, sizeof jobs);
    memset(order, 0, sizeof order);
    job_count = 0;
    start_count = 0;
    sem_init(&started, 0, 0);
    sem_init(&may_finish, 0, 0);
    return pool_start((pool_options){"test", threads, most_queued, run, note_displaced});
}

/* Submits a task for each letter, and returns how many got a place. */
static int submit(pool *pool, const char *clients, unsigned microseconds) {
    int placed = 0;
    for (; *clients; clients++) {
        job *added = &jobs[job_count++];
        added->client = *clients;
        added->microseconds = microseconds;
        placed += pool_submit(pool, &added->task, (uint64_t)*clients, true);
    }
    return placed;
}

/* A pool whose one thread is kept busy by client X. */
static pool *start_blocked(size_t most_queued) {
    pool *pool = start(1, most_queued);
    submit(pool, "X", 0);
    sem_wait(&started);
    return pool;
}

static void finish(pool *pool) {
    for (size_t i = 0; i < job_count; i++) {
        sem_post(&may_finish);
    }
    pool_stop(pool);
}

START_TEST(a_full_queue_refuses_the_client_that_filled_it) {
    pool *pool = start_blocked(3);
    ck_assert_int_eq(submit(pool, "aaaaa", 0), 3);
    pool_load load = pool_current_load(pool);
    ck_assert_uint_eq(load.queued, 3);
    ck_assert_uint_eq(load.busy, 1);
    ck_assert_uint_eq(load.refusals, 2);
    finish(pool);
    for (size_t i = 0; i < job_count; i++) {
        ck_assert_int_eq(jobs[i].runs, i <= 3);
    }
}
END_TEST

START_TEST(a_newcomer_takes_the_last_place_of_the_client_with_most) {
    pool *pool = start_blocked(4);
    ck_assert_int_eq(submit(pool, "aaabc", 0), 5);
    finish(pool);
    for (size_t i = 0; i < job_count; i++) {
        ck_assert_int_eq(jobs[i].was_displaced, i == 3);
        ck_assert_int_eq(jobs[i].runs, i != 3);
    }
}
END_TEST

START_TEST(a_task_that_needs_no_place_is_never_refused) {
    pool *pool = start_blocked(1);
    job extra = {.client = 'a'};
    submit(pool, "a", 0);
    ck_assert(pool_submit(pool, &extra.task, 'a', false));
    finish(pool);
    ck_assert_str_eq(order, "Xaa");
}
END_TEST

START_TEST(only_a_queued_task_can_be_withdrawn) {
    pool *pool = start_blocked(2);
    submit(pool, "ab", 0);
    ck_assert(!pool_withdraw(pool, &jobs[0].task));
    ck_assert(pool_withdraw(pool, &jobs[1].task));
    ck_assert_int_eq(submit(pool, "c", 0), 1);
    finish(pool);
    ck_assert_str_eq(order, "Xbc");
}
END_TEST

START_TEST(each_client_has_a_turn_before_any_has_two) {
    pool *pool = start_blocked(MANY);
    submit(pool, "aaaaaaaabbbbc", 0);
    finish(pool);
    ck_assert_mem_eq(order, "Xabc", 4);
}
END_TEST

START_TEST(a_long_task_is_worth_many_short_ones) {
    pool *pool = start_blocked(MANY);
    submit(pool, "a", 300000);
    submit(pool, "abbbbbbbb", 0);
    finish(pool);
    ck_assert_str_eq(order, "Xabbbbbbbba");
}
END_TEST

START_TEST(a_debt_is_remembered_between_a_clients_tasks) {
    pool *pool = start_blocked(MANY);
    submit(pool, "a", 300000);
    submit(pool, "Y", 0);
    sem_post(&may_finish);
    sem_wait(&started);
    sem_wait(&started);
    submit(pool, "abbbb", 0);
    finish(pool);
    ck_assert_str_eq(order, "XaYbbbba");
}
END_TEST

START_TEST(tasks_that_never_end_leave_threads_for_others) {
    pool *pool = start(16, MANY);
    submit(pool, "XXXXXXXXXXXXXXXXXXXX", 0);
    for (int i = 0; i < 14; i++) {
        sem_wait(&started);
    }
    submit(pool, "aaa", 0);
    for (int i = 0; i < 3; i++) {
        sem_wait(&started);
    }
    ck_assert_str_eq(order, "XXXXXXXXXXXXXXaaa");
    finish(pool);
    ck_assert_uint_eq(start_count, 23);
}
END_TEST

START_TEST(a_task_that_goes_on_elsewhere_keeps_its_thread_from_others) {
    pool *pool = start(1, MANY);
    jobs[0].goes_on = true;
    submit(pool, "ab", 0);
    sem_wait(&started);
    usleep(20000);
    ck_assert_uint_eq(pool_current_load(pool).busy, 1);
    ck_assert_uint_eq(pool_current_load(pool).queued, 1);
    pool_finish(pool, &jobs[0].task);
    sem_wait(&started);
    finish(pool);
    ck_assert_str_eq(order, "ab");
}
END_TEST

START_TEST(many_threads_run_each_task_once) {
    pool *pool = start(8, MANY);
    for (int i = 0; i < MANY / 10; i++) {
        submit(pool, "aaaaabbbcd", 0);
    }
    pool_stop(pool);
    for (size_t i = 0; i < MANY; i++) {
        ck_assert_int_eq(jobs[i].runs, 1);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_full_queue_refuses_the_client_that_filled_it);
    tcase_add_test(tests, a_newcomer_takes_the_last_place_of_the_client_with_most);
    tcase_add_test(tests, a_task_that_needs_no_place_is_never_refused);
    tcase_add_test(tests, only_a_queued_task_can_be_withdrawn);
    tcase_add_test(tests, each_client_has_a_turn_before_any_has_two);
    tcase_add_test(tests, a_long_task_is_worth_many_short_ones);
    tcase_add_test(tests, a_debt_is_remembered_between_a_clients_tasks);
    tcase_add_test(tests, tasks_that_never_end_leave_threads_for_others);
    tcase_add_test(tests, a_task_that_goes_on_elsewhere_keeps_its_thread_from_others);
    tcase_add_test(tests, many_threads_run_each_task_once);
}
