#include <parlor/random.h>
#include <sodium.h>

#include "support/suite.h"

static parlor_random stream(const char *purpose, uint64_t turn) {
    parlor_seed seed = parlor_seed_from_text("42");
    parlor_random random;
    parlor_random_init(&random, &seed, purpose, turn);
    return random;
}

/* The BLAKE2b-256 of "42", as Python's hashlib gives it. */
#define HASH_OF_42 "2f0039e93a27221fcf657fb877a1d4f60307106113e885096cb44a461cd0afbf"

static const char *const spellings[] = {
    "42",
    " 42\r\n",
    HASH_OF_42,
    "2F0039E93A27221FCF657FB877A1D4F60307106113E885096CB44A461CD0AFBF",
};

START_TEST(text_is_hashed_and_digits_are_kept) {
    parlor_seed seed = parlor_seed_from_text(spellings[_i]);
    char text[PARLOR_SEED_TEXT_SIZE];
    parlor_seed_to_text(&seed, text);
    ck_assert_str_eq(text, HASH_OF_42);
}
END_TEST

START_TEST(a_stream_is_chacha20_however_it_is_read) {
    parlor_seed seed = parlor_seed_from_text("42");
    const uint8_t label[] = {7, 0, 0, 0, 0, 0, 0, 0, 'd', 'e', 'a', 'l'};
    uint8_t key[32];
    uint8_t expected[1000];
    crypto_generichash(key, sizeof key, label, sizeof label, seed.bytes, sizeof seed.bytes);
    crypto_stream_chacha20(expected, sizeof expected, (uint8_t[8]){0}, key);

    parlor_random random = stream("deal", 7);
    for (size_t at = 0; at < sizeof expected; at += 5) {
        uint8_t byte;
        parlor_random_bytes(&random, &byte, 1);
        ck_assert_uint_eq(byte, expected[at]);
        uint32_t word = parlor_random_u32(&random);
        for (size_t i = 0; i < 4; i++) {
            ck_assert_uint_eq(word >> 8 * i & 0xFF, expected[at + 1 + i]);
        }
    }
}
END_TEST

/* Without rejection, a bound of three quarters of 2^32 gives a multiple of 3 half the time. */
START_TEST(bounded_draws_have_no_bias) {
    parlor_random random = stream("bias", 0);
    int multiples = 0;
    for (int i = 0; i < 30000; i++) {
        multiples += parlor_random_below(&random, 3U << 30) % 3 == 0;
    }
    ck_assert_double_eq_tol(multiples / 30000.0, 1.0 / 3, 0.015);
    ck_assert_uint_eq(parlor_random_below(&random, 0), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, text_is_hashed_and_digits_are_kept, 0, COUNT_OF(spellings));
    tcase_add_test(tests, a_stream_is_chacha20_however_it_is_read);
    tcase_add_test(tests, bounded_draws_have_no_bias);
}
