#include "base/clock.h"
#include "support/suite.h"

START_TEST(reads_a_time_in_any_zone) {
    static const char *const cases[][2] = {
        {"2028-02-29T12:00:00Z", "2028-02-29T12:00:00.000Z"},
        {"2028-02-29t12:00:00.5z", "2028-02-29T12:00:00.500Z"},
        {"2028-02-29 12:00:00.123456789Z", "2028-02-29T12:00:00.123Z"},
        {"2028-01-01T00:15:00+05:45", "2027-12-31T18:30:00.000Z"},
        {"2027-12-31T23:00:00-12:00", "2028-01-01T11:00:00.000Z"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t time;
        char text[TIME_TEXT_SIZE];
        ck_assert_msg(clock_parse(cases[i][0], &time), "%s", cases[i][0]);
        clock_print(time, text);
        ck_assert_str_eq(text, cases[i][1]);
    }
}

START_TEST(refuses_what_is_no_time_or_has_no_zone) {
    static const char *const cases[] = {
        "",
        "2028-02-29",
        "2028-02-29T12:00:00",
        "2027-02-29T12:00:00Z",
        "2028-04-31T12:00:00Z",
        "2028-02-29T24:00:00Z",
        "2028-02-29T12:60:00Z",
        "2028-02-29T12:00:00.Z",
        "2028-02-29T12:00:00+25:00",
        "2028-02-29T12:00:00Z and more",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_msg(!clock_parse(cases[i], &(int64_t){0}), "%s", cases[i]);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, reads_a_time_in_any_zone);
    tcase_add_test(tests, refuses_what_is_no_time_or_has_no_zone);
}
