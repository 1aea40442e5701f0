#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/thread.h"
#include "session/cache.h"
#include "support/suite.h"

enum { STATE_BYTES = 1000, ENTRY_BYTES = sizeof(cached_session) + STATE_BYTES };

static size_t size_of_state(const void *state) {
    return *(const size_t *)state;
}

static const session_kind kind = {"counter", .size = size_of_state, .free = free};

static cached_session *acquire(session_cache *cache, int number) {
    char id[ID_SIZE];
    snprintf(id, sizeof id, "%032x", (unsigned)number);
    return cache_acquire(cache, id);
}

/* Takes a turn in a session, whose state then has that size, and returns how many the cache had
 * kept. */
static int64_t use_at_size(session_cache *cache, int number, size_t bytes) {
    cached_session *entry = acquire(cache, number);
    if (!entry->session.kind) {
        entry->session = (session){&kind, allocate(sizeof bytes)};
    }
    *(size_t *)entry->session.state = bytes;
    int64_t kept = entry->session.turn++;
    cache_release(cache, entry);
    return kept;
}

static int64_t use(session_cache *cache, int number) {
    return use_at_size(cache, number, STATE_BYTES);
}

enum { MEBIBYTE = 1 << 20, SMALL_SESSIONS = 100 };

START_TEST(huge_sessions_do_not_push_out_small_ones) {
    session_cache *cache = cache_new(MEBIBYTE);
    for (int number = 0; number < SMALL_SESSIONS; number++) {
        use(cache, number);
    }
    for (int number = 1000; number < 1020; number++) {
        use_at_size(cache, number, (size_t)(number % 5 + 1) * MEBIBYTE / 4);
        ck_assert_uint_le(cache_current_usage(cache).bytes, MEBIBYTE);
    }
    for (int number = 0; number < SMALL_SESSIONS; number++) {
        ck_assert_int_eq(use(cache, number), 1);
    }
    cache_free(cache);
}

START_TEST(small_sessions_give_way_when_they_hold_most) {
    session_cache *cache = cache_new(MEBIBYTE);
    use_at_size(cache, 0, MEBIBYTE / 4);
    for (int number = 1; number < 2000; number++) {
        use(cache, number);
    }
    ck_assert_int_eq(use_at_size(cache, 0, MEBIBYTE / 4), 1);
    ck_assert_int_eq(use(cache, 1), 0);
    cache_free(cache);
}

START_TEST(follows_a_session_as_it_grows_and_shrinks) {
    session_cache *cache = cache_new(MEBIBYTE);
    const size_t sizes[] = {10, 900000, 20000, 0, 70000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        ck_assert_int_eq(use_at_size(cache, 0, sizes[i]), (int64_t)i);
        ck_assert_uint_eq(cache_current_usage(cache).bytes, sizeof(cached_session) + sizes[i]);
    }
    use_at_size(cache, 0, MEBIBYTE);
    ck_assert_uint_eq(cache_current_usage(cache).bytes, 0);
    cache_free(cache);
}

START_TEST(evicts_the_least_recently_used) {
    session_cache *cache = cache_new((size_t)3 * ENTRY_BYTES);
    const int order[] = {1, 2, 3, 1, 4};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        use(cache, order[i]);
    }
    ck_assert_uint_eq(cache_current_usage(cache).bytes, (size_t)3 * ENTRY_BYTES);
    ck_assert_int_eq(use(cache, 1), 2);
    ck_assert_int_eq(use(cache, 3), 1);
    ck_assert_int_eq(use(cache, 2), 0);
    cache_free(cache);
}

START_TEST(keeps_an_entry_that_is_in_use) {
    session_cache *cache = cache_new(ENTRY_BYTES);
    use(cache, 0);
    cached_session *held = acquire(cache, 0);
    for (int number = 1; number < 50; number++) {
        use(cache, number);
    }
    ck_assert_int_eq(held->session.turn, 1);
    cache_release(cache, held);
    ck_assert_uint_eq(cache_current_usage(cache).entries, 1);
    cache_free(cache);
}

START_TEST(keeps_nothing_for_an_unknown_id) {
    session_cache *cache = cache_new(1 << 20);
    cache_release(cache, acquire(cache, 7));
    ck_assert_uint_eq(cache_current_usage(cache).entries, 0);
    ck_assert_uint_eq(cache_current_usage(cache).bytes, 0);
    cache_free(cache);
}

enum { THREADS = 4, TURNS_EACH = 5000 };

static void *take_turns(void *cache) {
    for (int turn = 0; turn < TURNS_EACH; turn++) {
        use(cache, turn % 2);
    }
    return NULL;
}

START_TEST(lets_one_thread_at_a_time_use_a_session) {
    session_cache *cache = cache_new(1 << 20);
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        threads[i] = thread_start("player", take_turns, cache);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    ck_assert_int_eq(use(cache, 0) + use(cache, 1), (int64_t)THREADS * TURNS_EACH);
    cache_free(cache);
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
