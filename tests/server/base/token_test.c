/* Stores depend on these hashes, so their values may never change. They are from Python's hashlib.
 */
#include "base/token.h"
#include "support/suite.h"

#define COUNTING "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"

START_TEST(an_id_is_the_hash_of_its_token) {
    char id[ID_SIZE];
    ck_assert(token_id(COUNTING, id));
    ck_assert_str_eq(id, "f39a2cad58411cd49f577e5086b8031f");
}

START_TEST(a_malformed_token_has_no_id) {
    char id[ID_SIZE];
    char misspelt[] = COUNTING;
    misspelt[10] = 'g';
    ck_assert(!token_id(misspelt, id));
    ck_assert(!token_id(NULL, id));
    ck_assert(!token_id(&COUNTING[2], id));
    ck_assert(!token_id(COUNTING "00", id));
}

START_TEST(a_commitment_is_the_hash_of_seed_and_secret) {
    char commitment[HEX32_SIZE];
    token_commitment(COUNTING, "3C 4H", commitment);
    ck_assert_str_eq(commitment,
                     "9c86d9846195cdc681392df43d4908a73aad74d4bd23c06332e09f50e29d0dcf");
}

START_TEST(a_derived_seed_is_a_keyed_hash) {
    char derived[HEX32_SIZE];
    token_derive(COUNTING, "daily", derived);
    ck_assert_str_eq(derived, "133e2c204b7099d76406f97443f3b82c79a96d2a46d93f938113de64be7fef02");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_id_is_the_hash_of_its_token);
    tcase_add_test(tests, a_malformed_token_has_no_id);
    tcase_add_test(tests, a_commitment_is_the_hash_of_seed_and_secret);
    tcase_add_test(tests, a_derived_seed_is_a_keyed_hash);
}
