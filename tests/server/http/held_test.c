#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <unistd.h>

#include "http/held.h"
#include "support/suite.h"

enum { MANY = 4000, SAME_BUCKET = 1 << 20, NEVER = 1 << 30 };

static held_set *set;
static held_item items[MANY];
static size_t released_count;
static held_item *last_released;

static void release(held_item *item) {
    released_count++;
    last_released = item;
}

static void open_set(void) {
    set = held_open();
    ck_assert_ptr_nonnull(set);
}

static void close_set(void) {
    held_close(set);
}

static void hold(size_t index, uint64_t topic, int64_t until) {
    items[index] = (held_item){topic, held_mark(set), .socket = -1};
    held_add(set, &items[index], until);
}

static size_t collect(int64_t now) {
    released_count = 0;
    held_collect(set, now, release);
    return released_count;
}

static bool is_ready(int patience) {
    return poll(&(struct pollfd){held_descriptor(set), POLLIN}, 1, patience) == 1;
}

START_TEST(a_wake_releases_just_its_own_topic) {
    for (size_t i = 0; i < MANY; i++) {
        hold(i, i / 2 * (i < 100 ? SAME_BUCKET : 1), NEVER);
    }
    held_wake(set, MANY);
    ck_assert(!is_ready(0));
    held_wake(set, 7 * SAME_BUCKET);
    ck_assert(is_ready(0));
    ck_assert_uint_eq(collect(0), 2);
    ck_assert_uint_eq(last_released->topic, 7 * SAME_BUCKET);
    ck_assert(!is_ready(0));
    held_wake_all(set);
    ck_assert_uint_eq(collect(0), MANY - 2);
}
END_TEST

START_TEST(a_wake_counts_from_the_mark) {
    items[0] = (held_item){5, held_mark(set), .socket = -1};
    _i ? held_wake_all(set) : held_wake(set, 5);
    hold(1, 5, NEVER);
    held_add(set, &items[0], NEVER);
    ck_assert(is_ready(0));
    ck_assert_uint_eq(collect(0), 1);
    ck_assert_ptr_eq(last_released, &items[0]);
}
END_TEST

START_TEST(each_is_released_at_its_time_unless_it_was_removed) {
    for (size_t i = 0; i < MANY; i++) {
        hold(i, i, (int64_t)(i * 1237 % MANY));
    }
    for (size_t i = 0; i < MANY; i += 2) {
        ck_assert(held_remove(set, &items[i]) && !held_remove(set, &items[i]));
    }
    for (int64_t now = 0; now < MANY; now++) {
        ck_assert_uint_eq(collect(now), (size_t)now % 2);
        ck_assert(now % 2 == 0 || (int64_t)(last_released->topic * 1237 % MANY) == now);
    }
}
END_TEST

START_TEST(a_client_that_leaves_is_noticed_but_not_one_that_sends_more) {
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    items[0] = (held_item){.socket = ends[0]};
    held_add(set, &items[0], NEVER);
    ck_assert_int_eq(write(ends[1], "GET", 3), 3);
    ck_assert(!is_ready(0));
    close(ends[1]);
    ck_assert(is_ready(0));
    ck_assert_uint_eq(collect(0), 1);
    ck_assert(items[0].has_left && !is_ready(0));
    close(ends[0]);
}
END_TEST

static atomic_int state;

static void *change_state(void *unused) {
    state++;
    held_wake(set, 1);
    return unused;
}

START_TEST(no_wake_is_lost_in_a_race) {
    for (int round = 0; round < 500; round++) {
        state = 0;
        pthread_t writer;
        pthread_create(&writer, NULL, change_state, NULL);
        items[0] = (held_item){1, held_mark(set), .socket = -1};
        bool must_wait = state == 0;
        usleep((unsigned)round % 2);
        if (must_wait) {
            held_add(set, &items[0], NEVER);
        }
        pthread_join(writer, NULL);
        ck_assert_int_eq(is_ready(0), must_wait);
        ck_assert_uint_eq(collect(0), must_wait);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_set, close_set);
    tcase_add_test(tests, a_wake_releases_just_its_own_topic);
    tcase_add_loop_test(tests, a_wake_counts_from_the_mark, 0, 2);
    tcase_add_test(tests, each_is_released_at_its_time_unless_it_was_removed);
    tcase_add_test(tests, a_client_that_leaves_is_noticed_but_not_one_that_sends_more);
    tcase_add_test(tests, no_wake_is_lost_in_a_race);
}
