#include "session/space.h"
#include "support/suite.h"

enum { STORE_BYTES = 1000000, SESSION_BYTES = 1000 };

static const space_usage session_room = {.reserved = SESSION_BYTES};

static int64_t take_all(space *space, const char *client) {
    problem refusal = {0};
    int64_t taken = 0;
    while (space_take(space, client, session_room, &refusal)) {
        space_settle(space, client, session_room, true);
        taken += SESSION_BYTES;
    }
    ck_assert_int_eq(refusal.status, 503);
    problem_clear(&refusal);
    return taken;
}

START_TEST(a_client_leaves_a_fifth_of_what_it_finds) {
    space *space = space_new(STORE_BYTES);
    ck_assert_int_eq(take_all(space, "greedy"), 800000);
    ck_assert_int_eq(take_all(space, "greedy"), 0);
    /* Either may share the first one's count, once in thousands of runs, but hardly both. */
    ck_assert_int_ge(take_all(space, "second") + take_all(space, "third"), 160000);
    space_free(space);
}

START_TEST(room_comes_back_when_sessions_end_smaller_than_was_kept_for_them) {
    space *space = space_new(STORE_BYTES);
    take_all(space, "greedy");
    space_set_reserved(space, 0, space_mark(space));
    space_set_stored(space, 100000);
    ck_assert_int_eq(take_all(space, "greedy"), 700000);
    space_free(space);
}

START_TEST(what_is_taken_during_a_measure_still_counts) {
    space *space = space_new(STORE_BYTES);
    int64_t mark = space_mark(space);
    take_all(space, "greedy");
    space_set_reserved(space, 0, mark);
    ck_assert_int_eq(take_all(space, "greedy"), 0);
    space_free(space);
}

START_TEST(what_is_not_yet_stored_counts_through_a_measure) {
    space *space = space_new(STORE_BYTES);
    ck_assert(space_take(space, "greedy", (space_usage){.reserved = 500000}, &(problem){0}));
    space_set_reserved(space, 0, space_mark(space));
    ck_assert_int_eq(take_all(space, "greedy"), 300000);
    space_settle(space, "greedy", (space_usage){.reserved = 500000}, false);
    ck_assert_int_eq(take_all(space, "greedy"), 500000);
    space_free(space);
}

START_TEST(a_full_store_refuses_even_a_newcomer) {
    space *space = space_new(STORE_BYTES);
    space_set_stored(space, STORE_BYTES);
    ck_assert_int_eq(take_all(space, "newcomer"), 0);
    space_free(space);
}

START_TEST(reservations_refuse_neither_a_newcomer_nor_anyone_for_long) {
    space *space = space_new(STORE_BYTES);
    space_set_reserved(space, STORE_BYTES, 0);
    ck_assert_int_eq(take_all(space, "newcomer"), SESSION_BYTES);
    space_lapse(space);
    ck_assert_int_eq(take_all(space, "newcomer"), 0);
    space_lapse(space);
    ck_assert_int_eq(take_all(space, "newcomer"), SESSION_BYTES);
    space_free(space);
}

START_TEST(what_moves_have_stored_does_not_lapse) {
    space *space = space_new(STORE_BYTES);
    space_charge(space, "greedy", 850000);
    space_set_stored(space, 850000);
    space_lapse(space);
    space_lapse(space);
    ck_assert_int_eq(take_all(space, "greedy"), 0);
    space_free(space);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_client_leaves_a_fifth_of_what_it_finds);
    tcase_add_test(tests, room_comes_back_when_sessions_end_smaller_than_was_kept_for_them);
    tcase_add_test(tests, what_is_taken_during_a_measure_still_counts);
    tcase_add_test(tests, what_is_not_yet_stored_counts_through_a_measure);
    tcase_add_test(tests, a_full_store_refuses_even_a_newcomer);
    tcase_add_test(tests, reservations_refuse_neither_a_newcomer_nor_anyone_for_long);
    tcase_add_test(tests, what_moves_have_stored_does_not_lapse);
}
