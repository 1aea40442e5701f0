#include <sodium.h>

#include "http/rate.h"
#include "support/suite.h"

#define SECOND_MICROSECONDS INT64_C(1000000)
#define START (1000 * SECOND_MICROSECONDS)

enum { ONE = 1, OTHER };

/* How many requests pass at one instant. */
static int spend(rate_limiter *limiter, uint64_t client, int64_t now) {
    int admitted = 0;
    while (rate_limiter_admits(limiter, client, now)) {
        admitted++;
    }
    return admitted;
}

static const int rates[] = {1, 3, 7, 100, 5000};

START_TEST(a_burst_is_ten_seconds_worth_and_refills_at_the_rate) {
    int rate = rates[_i];
    rate_limiter *limiter = rate_limiter_new(rate);
    ck_assert_int_eq(spend(limiter, ONE, START), 10 * rate);
    ck_assert_int_eq(spend(limiter, OTHER, START), 10 * rate);
    ck_assert_int_eq(spend(limiter, ONE, START), 0);
    ck_assert_int_eq(spend(limiter, ONE, START + SECOND_MICROSECONDS), rate);
    ck_assert_int_eq(spend(limiter, ONE, 2 * START), 10 * rate);
    rate_limiter_free(limiter);
}
END_TEST

START_TEST(a_rate_of_zero_admits_everything) {
    rate_limiter *limiter = rate_limiter_new(0);
    for (int i = 0; i < 1000; i++) {
        ck_assert(rate_limiter_admits(limiter, ONE, START));
    }
    rate_limiter_free(limiter);
}
END_TEST

START_TEST(a_crowd_does_not_make_it_forget_a_heavy_user) {
    rate_limiter *limiter = rate_limiter_new(10);
    spend(limiter, ONE, START);
    int admitted = 0;
    for (int i = 0; i < 300000; i++) {
        admitted += rate_limiter_admits(limiter, OTHER + (uint64_t)i, START);
    }
    ck_assert_int_eq(admitted, 300000);
    ck_assert_int_eq(spend(limiter, ONE, START), 0);
    rate_limiter_free(limiter);
}
END_TEST

void add_tests(TCase *tests) {
    if (sodium_init() < 0) {
        return;
    }
    tcase_add_loop_test(tests, a_burst_is_ten_seconds_worth_and_refills_at_the_rate, 0,
                        COUNT_OF(rates));
    tcase_add_test(tests, a_rate_of_zero_admits_everything);
    tcase_add_test(tests, a_crowd_does_not_make_it_forget_a_heavy_user);
}
