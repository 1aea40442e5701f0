#include "base/clock.h"
#include "store/clock.h"
#include "support/suite.h"

/* A clock that is right reads this much more than the steady one. */
#define OFFSET (20000 * DAY)

static clock_guard guard;

/* How far ahead the guard goes at that steady time, if the clock is `error` ahead. */
static int64_t error_at(int64_t steady, int64_t error) {
    return clock_guard_read(&guard, OFFSET + steady + error, steady) - OFFSET - steady;
}

START_TEST(follows_small_steps_at_once) {
    ck_assert_int_eq(error_at(SECOND, 0), 0);
    ck_assert_int_eq(error_at(2 * SECOND, 50 * SECOND), 50 * SECOND);
    ck_assert_int_eq(error_at(3 * SECOND, 100 * SECOND), 100 * SECOND);
    ck_assert(!clock_guard_take_jump(&guard));
}

START_TEST(ignores_wild_readings_that_do_not_last) {
    error_at(SECOND, 0);
    for (int64_t steady = MINUTE; steady < DAY; steady += 18 * MINUTE) {
        ck_assert_int_eq(error_at(steady, 60 * DAY), 0);
        ck_assert_int_eq(error_at(steady + 6 * MINUTE, -60 * DAY), 0);
        ck_assert_int_eq(error_at(steady + 12 * MINUTE, 0), 0);
    }
    ck_assert(!clock_guard_take_jump(&guard));
}

START_TEST(believes_a_lasting_jump_and_tells_once_of_one_forwards) {
    int64_t jump = _i ? 60 * DAY : -60 * DAY;
    error_at(SECOND, 0);
    ck_assert_int_eq(error_at(MINUTE, jump), 0);
    ck_assert_int_eq(error_at(10 * MINUTE, jump), 0);
    ck_assert_int_eq(error_at(11 * MINUTE, jump), jump);
    ck_assert(clock_guard_take_jump(&guard) == (jump > 0));
    ck_assert(!clock_guard_take_jump(&guard));
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, follows_small_steps_at_once);
    tcase_add_test(tests, ignores_wild_readings_that_do_not_last);
    tcase_add_loop_test(tests, believes_a_lasting_jump_and_tells_once_of_one_forwards, 0, 2);
}
