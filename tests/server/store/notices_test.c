/* Two processes on one store, as two stores that are opened on it. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "scratch.h"
#include "store/notices.h"
#include "store/sql.h"
#include "store/tables/settings.h"
#include "support/suite.h"

enum { KEYS = 2000 };

typedef struct node {
    store *store;
    notices *notices;
    atomic_int anythings;
    atomic_int keys;
    atomic_int times_heard[KEYS];
} node;

static node here, there;

static void hear(void *context, const char *key) {
    node *node = context;
    if (key) {
        node->times_heard[strtol(key, NULL, 10)] += strlen(key) == ID_SIZE - 1;
        node->keys++;
    } else {
        node->anythings++;
    }
}

static void await_count(const atomic_int *count, int least) {
    for (int64_t end = clock_steady() + 20 * SECOND; *count < least; usleep(2000)) {
        ck_assert_msg(clock_steady() < end, "Heard %d of %d", *count, least);
    }
}

static void start(node *node, store *store) {
    memset(node, 0, sizeof *node);
    node->store = store;
    store_serve(store);
    node->notices = notices_start(store, hear, node);
}

static bool hears_single_notices(void) {
    return getenv("TEST_POSTGRES") && !getenv("TEST_POOLED");
}

static void start_both(void) {
    start(&here, scratch_open());
    start(&there, scratch_open_again());
    if (hears_single_notices()) {
        await_count(&here.anythings, 1);
        await_count(&there.anythings, 1);
    }
}

static void stop_both(void) {
    if (there.notices) {
        notices_stop(there.notices);
    }
    notices_stop(here.notices);
    store_close(there.store);
    scratch_close(here.store);
}

static void change(store *store) {
    static int changes;
    char name[16];
    char *value;
    snprintf(name, sizeof name, "%d", changes++);
    ck_assert_int_eq(store_setting(store, name, "value", &value), STORE_OK);
    free(value);
}

static void send_number(node *node, int number) {
    char key[ID_SIZE];
    snprintf(key, sizeof key, "%032d", number);
    notices_send(node->notices, key);
}

START_TEST(a_tools_change_is_heard) {
    store *tool = scratch_open_again();
    int before = here.anythings;
    change(tool);
    store_close(tool);
    await_count(&here.anythings, before + 1);
}
END_TEST

START_TEST(each_key_reaches_the_other_node_once) {
    for (int i = 0; i < KEYS; i++) {
        send_number(&there, i);
    }
    await_count(&here.keys, KEYS);
    send_number(&here, 0);
    await_count(&there.keys, 1);
    for (int i = 0; i < KEYS; i++) {
        ck_assert_int_eq(here.times_heard[i], 1);
        ck_assert_int_eq(there.times_heard[i], i == 0);
    }
    ck_assert_int_eq(here.anythings, 1);
}
END_TEST

START_TEST(stopping_sends_what_is_left) {
    send_number(&there, 1);
    send_number(&there, 2);
    notices_stop(there.notices);
    there.notices = NULL;
    await_count(&here.keys, 2);
}
END_TEST

START_TEST(a_lost_connection_is_made_up_for) {
    static const sql_statement hang_up = {
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
        "WHERE datname = current_database() AND query LIKE 'LISTEN%'"};
    ck_assert_int_eq(sql_read_query(there.store, (sql_query){&hang_up}), STORE_OK);
    await_count(&here.anythings, 2);
    for (int tries = 0; !here.keys; tries++, usleep(50000)) {
        ck_assert_int_lt(tries, 400);
        send_number(&there, 0);
    }
}
END_TEST

START_TEST(without_single_notices_any_change_is_heard) {
    for (int round = 0; round < 2; round++) {
        int before = here.anythings;
        change(there.store);
        send_number(&there, 0);
        await_count(&here.anythings, before + 1);
    }
    ck_assert_int_eq(here.keys, 0);
}
END_TEST

/* The other node's looks are what show that time enough has passed. */
START_TEST(sqlite_tells_nothing_of_a_nodes_own_changes) {
    for (int round = 1; round <= 2; round++) {
        change(here.store);
        await_count(&there.anythings, round);
    }
    ck_assert_int_eq(here.anythings, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start_both, stop_both);
    tcase_add_test(tests, a_tools_change_is_heard);
    if (hears_single_notices()) {
        tcase_add_test(tests, each_key_reaches_the_other_node_once);
        tcase_add_test(tests, stopping_sends_what_is_left);
        tcase_add_test(tests, a_lost_connection_is_made_up_for);
    } else if (getenv("TEST_POSTGRES")) {
        tcase_add_test(tests, without_single_notices_any_change_is_heard);
    } else {
        tcase_add_test(tests, sqlite_tells_nothing_of_a_nodes_own_changes);
    }
}
