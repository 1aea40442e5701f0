#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "support/suite.h"

static void assert_prints_as(json_t *value, const char *expected) {
    ck_assert_ptr_nonnull(value);
    char *text = json_print(value);
    ck_assert_str_eq(text, expected);
    free(text);
    json_decref(value);
}

static void assert_refused(const char *text, size_t length, const char *cause) {
    problem refusal = {0};
    ck_assert_ptr_null(json_read(text, length, &refusal));
    ck_assert_int_eq(refusal.status, 400);
    ck_assert_str_eq(refusal.code, "bad_json");
    ck_assert_msg(strstr(refusal.detail, cause), "%s", refusal.detail);
    problem_clear(&refusal);
}

static const char *const readable[][2] = {
    {" {\r\n\t\"b\": [1, true, null], \"a\": {}}\n", "{\"b\":[1,true,null],\"a\":{}}"},
    {"\uFEFF{\"a\": 1}", "{\"a\":1}"},
    {"{\u00A0\"a\u00A0\":\u2003\"\\\"\u00A0\"}", "{\"a\u00A0\":\"\\\"\u00A0\"}"},
    {"[9223372036854775807, -9223372036854775808]", "[9223372036854775807,-9223372036854775808]"},
    {"[9223372036854775808, 7, -1e999]", "[\"9223372036854775808\",7,\"-1e999\"]"},
    {"[0.1, 1e21, 0.30000000000000004]", "[0.1,1e+21,0.30000000000000004]"},
    {"\"\\u0001\\n\\t\\\\\\/\\ud83c\\udfb2\"", "\"\\u0001\\n\\u0009\\\\/🎲\""},
};

START_TEST(text_with_one_meaning_is_read) {
    const char *text = readable[_i][0];
    assert_prints_as(json_read(text, strlen(text), &(problem){0}), readable[_i][1]);
}
END_TEST

static const char *const unreadable[][2] = {
    {"{\"a\": 1, \"a\": 1}", "repeated"},
    {"\uFEFF{\"a\": 1, \"\\u0061\": 2}", "repeated"},
    {"{“a”: 1}", "curly quotes"},
    {"{'a': 1}", "not single ones"},
    {"{\"a\": \"caf\xE9\"}", "not UTF-8"},
    {"{\"a\": [1, 2", "cut short"},
    {"{\"a\": \"\\", "line 1"},
    {"{\n\"a\": \"\\u0000\"}", "\\u0000, as line 2"},
    {"{\n\n\"a\": 1,}", "line 3, column 8"},
    {"{} {}", "line 1, column 4"},
    {"[NaN]", "line 1"},
};

START_TEST(a_refusal_names_its_cause) {
    assert_refused(unreadable[_i][0], strlen(unreadable[_i][0]), unreadable[_i][1]);
}
END_TEST

START_TEST(utf16_is_refused_by_name) {
    assert_refused("\xFF\xFE{\0}\0", 6, "UTF-16");
}
END_TEST

START_TEST(only_the_given_length_is_read) {
    assert_prints_as(json_read("\uFEFF[1]]", strlen("\uFEFF[1]"), &(problem){0}), "[1]");
}
END_TEST

static char *nested(size_t depth) {
    buffer text = {0};
    for (size_t i = 0; i < depth; i++) {
        buffer_add(&text, i % 2 ? "{\"a\":" : "[");
    }
    buffer_add(&text, "0");
    for (size_t i = depth; i-- > 0;) {
        buffer_add(&text, i % 2 ? "}" : "]");
    }
    return buffer_take(&text);
}

static const size_t depths[] = {JSON_MOST_DEPTH, JSON_MOST_DEPTH + 1, 100000};

START_TEST(depth_is_limited) {
    char *text = nested(depths[_i]);
    if (depths[_i] <= JSON_MOST_DEPTH) {
        assert_prints_as(json_read(text, strlen(text), &(problem){0}), text);
    } else {
        assert_refused(text, strlen(text), "32 levels");
    }
    free(text);
}
END_TEST

START_TEST(every_real_reads_back_the_same) {
    uint64_t bits = 1;
    for (int i = 0; i < 5000; i++) {
        bits = bits * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        double real;
        memcpy(&real, &bits, sizeof real);
        buffer text = {0};
        json_print_real(&text, real);
        ck_assert_msg(isnan(real) || strtod(text.text, NULL) == real, "%s", text.text);
        buffer_free(&text);
    }
}
END_TEST

static const struct {
    const char *a, *b;
    bool same;
} pairs[] = {
    {"{\"a\": [21], \"b\": null}", "{\"b\": null, \"a\": [21.0]}", true},
    {"{\"a\": 1}", "{\"a\": 1, \"b\": 1}", false},
    {"{\"a\": null}", "{\"b\": null}", false},
    {"[1, 2]", "[1]", false},
    {"[1, 2]", "[2, 1]", false},
    {"[1]", "[\"1\"]", false},
    {"[9007199254740993]", "[9007199254740992]", false},
};

START_TEST(sameness_ignores_only_order_of_fields_and_type_of_number) {
    json_t *a = json_loads(pairs[_i].a, 0, NULL);
    json_t *b = json_loads(pairs[_i].b, 0, NULL);
    ck_assert(json_same(a, b) == pairs[_i].same && json_same(b, a) == pairs[_i].same);
    json_decref(a);
    json_decref(b);
}
END_TEST

START_TEST(times_are_rfc_3339) {
    assert_prints_as(json_time(0), "null");
    assert_prints_as(json_time(7), "\"1970-01-01T00:00:00.007Z\"");
    assert_prints_as(json_time(1709251199999), "\"2024-02-29T23:59:59.999Z\"");
    assert_prints_as(json_time(1709251199040), "\"2024-02-29T23:59:59.040Z\"");
    assert_prints_as(json_time(1709251200000), "\"2024-03-01T00:00:00.000Z\"");
}
END_TEST

void add_tests(TCase *tests) {
    json_setup();
    tcase_add_loop_test(tests, text_with_one_meaning_is_read, 0, COUNT_OF(readable));
    tcase_add_loop_test(tests, a_refusal_names_its_cause, 0, COUNT_OF(unreadable));
    tcase_add_test(tests, utf16_is_refused_by_name);
    tcase_add_test(tests, only_the_given_length_is_read);
    tcase_add_loop_test(tests, depth_is_limited, 0, COUNT_OF(depths));
    tcase_add_test(tests, every_real_reads_back_the_same);
    tcase_add_loop_test(tests, sameness_ignores_only_order_of_fields_and_type_of_number, 0,
                        COUNT_OF(pairs));
    tcase_add_test(tests, times_are_rfc_3339);
}
