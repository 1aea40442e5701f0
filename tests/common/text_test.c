#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "common/spelling.h"
#include "common/utf8.h"
#include "support/suite.h"

static const char *const malformed[] = {
    "\x80", "\xC0\xAF", "\xE2\x82", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF",
};

START_TEST(malformed_utf8_is_found_and_repaired) {
    char *text = strdup(malformed[_i]);
    ck_assert(!utf8_is_valid(text));
    utf8_repair(text);
    ck_assert_uint_eq(strspn(text, "?"), strlen(malformed[_i]));
    free(text);
}
END_TEST

START_TEST(code_points_are_counted) {
    const char *text = "aé♠🎲";
    ck_assert(utf8_is_valid(text));
    ck_assert_uint_eq(utf8_count(text, strlen(text)), 4);
}
END_TEST

START_TEST(trimming_takes_pasted_spaces) {
    const char *text = "\uFEFF\u00A0 a b\u2009\r\n";
    ck_assert_uint_eq(utf8_trim(&text), 3);
    ck_assert_mem_eq(text, "a b", 3);
}
END_TEST

START_TEST(a_swap_is_one_slip) {
    spelling search = {.typed = "GRYE stone", .length = 4};
    spelling_offer(&search, "large");
    ck_assert(!spelling_is_close(&search));
    spelling_offer(&search, "grey");
    ck_assert_str_eq(search.nearest, "grey");
    ck_assert_uint_eq(search.distance, 1);
    ck_assert(spelling_is_close(&search));
}
END_TEST

START_TEST(a_word_may_be_offered_only_if_close) {
    spelling search = {.typed = "/cadrs/games", .length = 12};
    spelling_offer_if_close(&search, "/v1/cards/game");
    ck_assert_ptr_null(search.nearest);
    spelling_offer_if_close(&search, "/v1/cards/games");
    ck_assert_uint_eq(search.distance, 4);
    spelling_offer_if_close(&search, "/v2/cards/games");
    ck_assert_str_eq(search.nearest, "/v1/cards/games");
}
END_TEST

START_TEST(a_word_matches_only_whole) {
    ck_assert(spelling_matches("GREY stone", 4, "grey"));
    ck_assert(!spelling_matches("gre", 3, "grey"));
    ck_assert(!spelling_matches("greys", 5, "grey"));
}
END_TEST

START_TEST(a_buffer_grows) {
    buffer out = {0};
    for (int i = 0; i < 1000; i++) {
        buffer_printf(&out, "%03d", i);
    }
    char *text = buffer_take(&out);
    ck_assert_uint_eq(strlen(text), 3000);
    ck_assert_str_eq(text + 2994, "998999");
    free(text);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, malformed_utf8_is_found_and_repaired, 0, COUNT_OF(malformed));
    tcase_add_test(tests, code_points_are_counted);
    tcase_add_test(tests, trimming_takes_pasted_spaces);
    tcase_add_test(tests, a_swap_is_one_slip);
    tcase_add_test(tests, a_word_matches_only_whole);
    tcase_add_test(tests, a_buffer_grows);
    tcase_add_test(tests, a_word_may_be_offered_only_if_close);
}
