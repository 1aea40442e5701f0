#include <semaphore.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "http/crew.h"
#include "support/suite.h"

enum { MANY = 5000 };

/* A task's client is a letter. One in upper case does not finish until it is told to. */
typedef struct job {
    crew_task task;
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

static bool run(crew_task *task) {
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

static void note_displaced(crew_task *task) {
    OWNER_OF(task, job, task)->was_displaced = true;
}

static crew *start(size_t threads, size_t most_queued) {
    memset(jobs, 0, sizeof jobs);
    memset(order, 0, sizeof order);
    job_count = 0;
    start_count = 0;
    sem_init(&started, 0, 0);
    sem_init(&may_finish, 0, 0);
    return crew_start((crew_options){"test", threads, most_queued, run, note_displaced});
}

/* Submits a task for each letter, and returns how many got a place. */
static int submit(crew *crew, const char *clients, unsigned microseconds) {
    int placed = 0;
    for (; *clients; clients++) {
        job *added = &jobs[job_count++];
        added->client = *clients;
        added->microseconds = microseconds;
        placed += crew_submit(crew, &added->task, (uint64_t)*clients, true);
    }
    return placed;
}

/* A crew whose one thread is kept busy by client X. */
static crew *start_blocked(size_t most_queued) {
    crew *crew = start(1, most_queued);
    submit(crew, "X", 0);
    sem_wait(&started);
    return crew;
}

static void finish(crew *crew) {
    for (size_t i = 0; i < job_count; i++) {
        sem_post(&may_finish);
    }
    crew_stop(crew);
}

START_TEST(a_full_queue_refuses_the_client_that_filled_it) {
    crew *crew = start_blocked(3);
    ck_assert_int_eq(submit(crew, "aaaaa", 0), 3);
    crew_load load = crew_current_load(crew);
    ck_assert_uint_eq(load.queued, 3);
    ck_assert_uint_eq(load.busy, 1);
    ck_assert_uint_eq(load.refusals, 2);
    finish(crew);
    for (size_t i = 0; i < job_count; i++) {
        ck_assert_int_eq(jobs[i].runs, i <= 3);
    }
}
END_TEST

START_TEST(a_newcomer_takes_the_last_place_of_the_client_with_most) {
    crew *crew = start_blocked(4);
    ck_assert_int_eq(submit(crew, "aaabc", 0), 5);
    finish(crew);
    for (size_t i = 0; i < job_count; i++) {
        ck_assert_int_eq(jobs[i].was_displaced, i == 3);
        ck_assert_int_eq(jobs[i].runs, i != 3);
    }
}
END_TEST

START_TEST(a_task_that_needs_no_place_is_never_refused) {
    crew *crew = start_blocked(1);
    job extra = {.client = 'a'};
    submit(crew, "a", 0);
    ck_assert(crew_submit(crew, &extra.task, 'a', false));
    finish(crew);
    ck_assert_str_eq(order, "Xaa");
}
END_TEST

START_TEST(only_a_queued_task_can_be_withdrawn) {
    crew *crew = start_blocked(2);
    submit(crew, "ab", 0);
    ck_assert(!crew_withdraw(crew, &jobs[0].task));
    ck_assert(crew_withdraw(crew, &jobs[1].task));
    ck_assert_int_eq(submit(crew, "c", 0), 1);
    finish(crew);
    ck_assert_str_eq(order, "Xbc");
}
END_TEST

START_TEST(each_client_has_a_turn_before_any_has_two) {
    crew *crew = start_blocked(MANY);
    submit(crew, "aaaaaaaabbbbc", 0);
    finish(crew);
    ck_assert_mem_eq(order, "Xabc", 4);
}
END_TEST

START_TEST(a_long_task_is_worth_many_short_ones) {
    crew *crew = start_blocked(MANY);
    submit(crew, "a", 300000);
    submit(crew, "abbbbbbbb", 0);
    finish(crew);
    ck_assert_str_eq(order, "Xabbbbbbbba");
}
END_TEST

START_TEST(a_debt_is_remembered_between_a_clients_tasks) {
    crew *crew = start_blocked(MANY);
    submit(crew, "a", 300000);
    submit(crew, "Y", 0);
    sem_post(&may_finish);
    sem_wait(&started);
    sem_wait(&started);
    submit(crew, "abbbb", 0);
    finish(crew);
    ck_assert_str_eq(order, "XaYbbbba");
}
END_TEST

START_TEST(tasks_that_never_end_leave_threads_for_others) {
    crew *crew = start(16, MANY);
    submit(crew, "XXXXXXXXXXXXXXXXXXXX", 0);
    for (int i = 0; i < 14; i++) {
        sem_wait(&started);
    }
    submit(crew, "aaa", 0);
    for (int i = 0; i < 3; i++) {
        sem_wait(&started);
    }
    ck_assert_str_eq(order, "XXXXXXXXXXXXXXaaa");
    finish(crew);
    ck_assert_uint_eq(start_count, 23);
}
END_TEST

START_TEST(a_task_that_goes_on_elsewhere_keeps_its_thread_from_others) {
    crew *crew = start(1, MANY);
    jobs[0].goes_on = true;
    submit(crew, "ab", 0);
    sem_wait(&started);
    usleep(20000);
    ck_assert_uint_eq(crew_current_load(crew).busy, 1);
    ck_assert_uint_eq(crew_current_load(crew).queued, 1);
    crew_finish(crew, &jobs[0].task);
    sem_wait(&started);
    finish(crew);
    ck_assert_str_eq(order, "ab");
}
END_TEST

START_TEST(many_threads_run_each_task_once) {
    crew *crew = start(8, MANY);
    for (int i = 0; i < MANY / 10; i++) {
        submit(crew, "aaaaabbbcd", 0);
    }
    crew_stop(crew);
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
