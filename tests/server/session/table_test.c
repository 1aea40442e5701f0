#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/thread.h"
#include "session/table.h"
#include "support/suite.h"

enum { STATE_BYTES = 1000, ENTRY_BYTES = sizeof(cached_session) + STATE_BYTES };

static size_t size_of_state(const void *state) {
    return *(const size_t *)state;
}

static const session_kind kind = {"counter", .size = size_of_state, .free = free};

static cached_session *acquire(session_table *table, int number) {
    char id[ID_SIZE];
    snprintf(id, sizeof id, "%032x", (unsigned)number);
    return table_acquire(table, id);
}

/* Takes a turn in a session, whose state then has that size, and returns how many the table had
 * kept. */
static int64_t use_at_size(session_table *table, int number, size_t bytes) {
    cached_session *entry = acquire(table, number);
    if (!entry->session.kind) {
        entry->session = (session){&kind, allocate(sizeof bytes)};
    }
    *(size_t *)entry->session.state = bytes;
    int64_t kept = entry->session.turn++;
    table_release(table, entry);
    return kept;
}

static int64_t use(session_table *table, int number) {
    return use_at_size(table, number, STATE_BYTES);
}

enum { MEBIBYTE = 1 << 20, SMALL_SESSIONS = 100 };

START_TEST(huge_sessions_do_not_push_out_small_ones) {
    session_table *table = table_new(MEBIBYTE);
    for (int number = 0; number < SMALL_SESSIONS; number++) {
        use(table, number);
    }
    for (int number = 1000; number < 1020; number++) {
        use_at_size(table, number, (size_t)(number % 5 + 1) * MEBIBYTE / 4);
        ck_assert_uint_le(table_current_usage(table).bytes, MEBIBYTE);
    }
    for (int number = 0; number < SMALL_SESSIONS; number++) {
        ck_assert_int_eq(use(table, number), 1);
    }
    table_free(table);
}

START_TEST(small_sessions_give_way_when_they_hold_most) {
    session_table *table = table_new(MEBIBYTE);
    use_at_size(table, 0, MEBIBYTE / 4);
    for (int number = 1; number < 2000; number++) {
        use(table, number);
    }
    ck_assert_int_eq(use_at_size(table, 0, MEBIBYTE / 4), 1);
    ck_assert_int_eq(use(table, 1), 0);
    table_free(table);
}

START_TEST(follows_a_session_as_it_grows_and_shrinks) {
    session_table *table = table_new(MEBIBYTE);
    const size_t sizes[] = {10, 900000, 20000, 0, 70000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        ck_assert_int_eq(use_at_size(table, 0, sizes[i]), (int64_t)i);
        ck_assert_uint_eq(table_current_usage(table).bytes, sizeof(cached_session) + sizes[i]);
    }
    use_at_size(table, 0, MEBIBYTE);
    ck_assert_uint_eq(table_current_usage(table).bytes, 0);
    table_free(table);
}

START_TEST(evicts_the_least_recently_used) {
    session_table *table = table_new((size_t)3 * ENTRY_BYTES);
    const int order[] = {1, 2, 3, 1, 4};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        use(table, order[i]);
    }
    ck_assert_uint_eq(table_current_usage(table).bytes, (size_t)3 * ENTRY_BYTES);
    ck_assert_int_eq(use(table, 1), 2);
    ck_assert_int_eq(use(table, 3), 1);
    ck_assert_int_eq(use(table, 2), 0);
    table_free(table);
}

START_TEST(keeps_an_entry_that_is_in_use) {
    session_table *table = table_new(ENTRY_BYTES);
    use(table, 0);
    cached_session *held = acquire(table, 0);
    for (int number = 1; number < 50; number++) {
        use(table, number);
    }
    ck_assert_int_eq(held->session.turn, 1);
    table_release(table, held);
    ck_assert_uint_eq(table_current_usage(table).entries, 1);
    table_free(table);
}

START_TEST(keeps_nothing_for_an_unknown_id) {
    session_table *table = table_new(1 << 20);
    table_release(table, acquire(table, 7));
    ck_assert_uint_eq(table_current_usage(table).entries, 0);
    ck_assert_uint_eq(table_current_usage(table).bytes, 0);
    table_free(table);
}

enum { THREADS = 4, TURNS_EACH = 5000 };

static void *take_turns(void *table) {
    for (int turn = 0; turn < TURNS_EACH; turn++) {
        use(table, turn % 2);
    }
    return NULL;
}

START_TEST(lets_one_thread_at_a_time_use_a_session) {
    session_table *table = table_new(1 << 20);
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        threads[i] = thread_start("player", take_turns, table);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    ck_assert_int_eq(use(table, 0) + use(table, 1), (int64_t)THREADS * TURNS_EACH);
    table_free(table);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, huge_sessions_do_not_push_out_small_ones);
    tcase_add_test(tests, small_sessions_give_way_when_they_hold_most);
    tcase_add_test(tests, follows_a_session_as_it_grows_and_shrinks);
    tcase_add_test(tests, evicts_the_least_recently_used);
    tcase_add_test(tests, keeps_an_entry_that_is_in_use);
    tcase_add_test(tests, keeps_nothing_for_an_unknown_id);
    tcase_add_test(tests, lets_one_thread_at_a_time_use_a_session);
}
