#include <semaphore.h>
#include <stdatomic.h>

#include "http/pool.h"
#include "support/suite.h"

enum { QUEUE = 3, MANY = 5000 };

static sem_t started;
static sem_t may_finish;
static atomic_int finished;

/* Each task is an int, which gets its place in the order of finishing. */
static void finish(void *task) {
    *(int *)task += ++finished;
}

static void finish_when_told(void *task) {
    sem_post(&started);
    sem_wait(&may_finish);
    finish(task);
}

START_TEST(a_full_queue_refuses_and_the_rest_run_in_order) {
    sem_init(&started, 0, 0);
    sem_init(&may_finish, 0, 0);
    int tasks[QUEUE + 2] = {0};
    pool *pool = pool_start((pool_options){"test", 1, QUEUE, finish_when_told});
    ck_assert(pool_submit(pool, &tasks[0]));
    sem_wait(&started);
    for (int i = 1; i < QUEUE + 2; i++) {
        ck_assert_int_eq(pool_submit(pool, &tasks[i]), i <= QUEUE);
    }
    ck_assert_uint_eq(pool_queued(pool), QUEUE);
    ck_assert_uint_eq(pool_busy(pool), 1);

    for (int i = 0; i <= QUEUE; i++) {
        sem_post(&may_finish);
    }
    pool_stop(pool);
    for (int i = 0; i < QUEUE + 2; i++) {
        ck_assert_int_eq(tasks[i], i <= QUEUE ? i + 1 : 0);
    }
}
END_TEST

START_TEST(many_threads_run_each_task_once) {
    static int tasks[MANY];
    finished = 0;
    pool *pool = pool_start((pool_options){"test", 8, MANY, finish});
    for (int i = 0; i < MANY; i++) {
        pool_submit(pool, &tasks[i]);
    }
    pool_stop(pool);
    int sum = 0;
    for (int i = 0; i < MANY; i++) {
        sum += tasks[i];
    }
    ck_assert_int_eq(sum, MANY * (MANY + 1) / 2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_full_queue_refuses_and_the_rest_run_in_order);
    tcase_add_test(tests, many_threads_run_each_task_once);
}
