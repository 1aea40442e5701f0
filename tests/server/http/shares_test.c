#include <stdlib.h>
#include <string.h>

#include "http/shares.h"
#include "support/suite.h"

enum { CLAIMS = 200, CLIENTS = 12 };

static claim claims[CLAIMS];
static uint64_t clients[CLAIMS];
static const claim *cannot_give_way;
static size_t most_before; /* that any client had when a claim last gave way */
static size_t givers_amount;

static size_t amount_of(uint64_t client) {
    size_t amount = 0;
    for (size_t i = 0; i < CLAIMS; i++) {
        amount += clients[i] == client ? claims[i].amount : 0;
    }
    return amount;
}

static size_t largest_amount(void) {
    size_t largest = 0;
    for (uint64_t client = 0; client < CLIENTS; client++) {
        largest = amount_of(client) > largest ? amount_of(client) : largest;
    }
    return largest;
}

static bool give_way(claim *giver) {
    most_before = largest_amount();
    givers_amount = amount_of(clients[giver - claims]);
    return giver != cannot_give_way;
}

static shares start(size_t capacity) {
    memset(claims, 0, sizeof claims);
    cannot_give_way = NULL;
    return (shares){capacity, give_way};
}

static bool take(shares *shares, size_t index, uint64_t client, size_t amount) {
    clients[index] = client;
    return shares_take(shares, &claims[index], client, amount);
}

static void finish(shares *shares) {
    for (size_t i = 0; i < CLAIMS; i++) {
        shares_release(shares, &claims[i]);
    }
    ck_assert_uint_eq(shares->total, 0);
    ck_assert_ptr_null(shares->holders);
    shares_free(shares);
}

START_TEST(one_client_may_have_everything_until_another_asks) {
    shares shares = start(100);
    for (size_t i = 0; i <= 100; i++) {
        ck_assert_int_eq(take(&shares, i, 1, 1), i < 100);
    }
    for (size_t i = 100; i < 200; i++) {
        ck_assert_int_eq(take(&shares, i, 2, 1), i < 150);
    }
    for (size_t i = 0; i < 100; i++) {
        ck_assert_uint_eq(claims[i].amount, i < 50);
    }
    finish(&shares);
}
END_TEST

START_TEST(a_claim_that_is_alone_fits_however_large) {
    shares shares = start(10);
    ck_assert(take(&shares, 0, 1, 50));
    ck_assert(take(&shares, 1, 2, 0));
    ck_assert_uint_eq(claims[0].amount, 50);
    ck_assert(take(&shares, 1, 2, 20));
    ck_assert_uint_eq(claims[0].amount, 0);
    finish(&shares);
}
END_TEST

START_TEST(a_claim_that_cannot_give_way_is_passed_over) {
    shares shares = start(4);
    take(&shares, 0, 1, 1);
    take(&shares, 1, 1, 3);
    cannot_give_way = &claims[1];
    ck_assert(take(&shares, 2, 2, 1));
    ck_assert_uint_eq(claims[0].amount, 0);
    ck_assert(!take(&shares, 3, 3, 1));
    finish(&shares);
}
END_TEST

START_TEST(the_longest_spare_goes_first_even_for_its_own_client) {
    shares shares = start(3);
    for (size_t i = 0; i < 3; i++) {
        take(&shares, i, 1, 1);
    }
    shares_set_spare(&shares, &claims[1], true);
    shares_set_spare(&shares, &claims[0], true);
    ck_assert(take(&shares, 3, 1, 1));
    ck_assert(claims[0].amount && !claims[1].amount);
    ck_assert(take(&shares, 4, 2, 1));
    ck_assert(!claims[0].amount && claims[2].amount && claims[3].amount);
    finish(&shares);
}
END_TEST

START_TEST(a_spare_claim_is_safe_from_a_client_that_has_more) {
    shares shares = start(3);
    take(&shares, 0, 1, 1);
    shares_set_spare(&shares, &claims[0], true);
    for (size_t i = 1; i < 5; i++) {
        ck_assert_int_eq(take(&shares, i, 2, 1), i < 3);
    }
    ck_assert_uint_eq(claims[0].amount, 1);
    finish(&shares);
}
END_TEST

START_TEST(among_equals_a_spare_claim_is_found_whoever_has_it) {
    shares shares = start(5);
    for (size_t i = 0; i < 5; i++) {
        take(&shares, i, i, 1);
    }
    shares_set_spare(&shares, &claims[_i], true);
    ck_assert(take(&shares, 5, 5, 1));
    ck_assert_uint_eq(claims[_i].amount, 0);
    ck_assert(!take(&shares, 6, 6, 1));
    finish(&shares);
}
END_TEST

START_TEST(whoever_gives_way_has_most) {
    unsigned seed = (unsigned)_i;
    shares shares = start(500);
    for (int step = 0; step < 1500; step++) {
        size_t index = (size_t)rand_r(&seed) % CLAIMS;
        uint64_t client = (uint64_t)(rand_r(&seed) % CLIENTS * (rand_r(&seed) % 2));
        size_t amount = (size_t)rand_r(&seed) % 20;
        most_before = givers_amount = 0;
        if (!take(&shares, index, client, amount)) {
            ck_assert_uint_ge(amount_of(client) + amount, largest_amount());
            ck_assert_uint_gt(shares.total + amount, shares.capacity);
        }
        size_t total = 0;
        for (size_t i = 0; i < CLAIMS; i++) {
            total += claims[i].amount;
        }
        ck_assert(givers_amount == most_before && total == shares.total && total <= 500);
    }
    ck_assert_uint_gt(shares.refusals, 100);
    finish(&shares);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, one_client_may_have_everything_until_another_asks);
    tcase_add_test(tests, a_claim_that_is_alone_fits_however_large);
    tcase_add_test(tests, a_claim_that_cannot_give_way_is_passed_over);
    tcase_add_test(tests, the_longest_spare_goes_first_even_for_its_own_client);
    tcase_add_test(tests, a_spare_claim_is_safe_from_a_client_that_has_more);
    tcase_add_loop_test(tests, among_equals_a_spare_claim_is_found_whoever_has_it, 0, 5);
    tcase_add_loop_test(tests, whoever_gives_way_has_most, 0, 4);
}
