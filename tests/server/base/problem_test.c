#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "support/suite.h"

static void assert_prints_as(problem *problem, const char *expected) {
    json_t *json = problem_to_json(problem);
    char *text = json_print(json);
    ck_assert_str_eq(text, expected);
    free(text);
    json_decref(json);
    problem_clear(problem);
    ck_assert(!problem->status && !problem->members);
}

START_TEST(a_problem_has_the_standard_members_and_then_its_own) {
    problem refusal = {0};
    ck_assert(!refuse_field(&refusal, "/a/%d", "`%s` is wrong.", "%n"));
    problem_add(&refusal, "turn", json_integer(3));
    assert_prints_as(&refusal, "{\"status\":400,\"title\":\"Bad Request\",\"code\":\"bad_request\","
                               "\"detail\":\"`%n` is wrong.\",\"pointer\":\"/a/%d\",\"turn\":3}");
}
END_TEST

START_TEST(a_problem_replaces_the_one_before_and_may_quote_it) {
    problem refusal = {0};
    ck_assert(!refuse_field(&refusal, "/a", "Inner."));
    problem_set(&refusal, 409, "stale_turn", "Outer: %s", refusal.detail);
    assert_prints_as(&refusal, "{\"status\":409,\"title\":\"Conflict\",\"code\":\"stale_turn\","
                               "\"detail\":\"Outer: Inner.\"}");
}
END_TEST

/* Each run shifts the text by a byte, so that the cut falls at every place in a character. */
START_TEST(text_that_is_cut_short_or_is_not_utf8_can_still_be_sent) {
    buffer text = {0};
    buffer_printf(&text, "start\xFF%*s", _i, "");
    for (int i = 0; i < 1000; i++) {
        buffer_add(&text, "🎲");
    }
    problem refusal = {0};
    ck_assert(!refuse_field(&refusal, text.text, "%s", text.text));
    json_t *json = problem_to_json(&refusal);
    ck_assert_mem_eq(json_text_or(json, "detail", "absent"), "start", strlen("start"));
    ck_assert_ptr_nonnull(strstr(json_text_or(json, "pointer", ""), "🎲"));
    json_decref(json);
    problem_clear(&refusal);
    buffer_free(&text);
}
END_TEST

void add_tests(TCase *tests) {
    json_setup();
    tcase_add_test(tests, a_problem_has_the_standard_members_and_then_its_own);
    tcase_add_test(tests, a_problem_replaces_the_one_before_and_may_quote_it);
    tcase_add_loop_test(tests, text_that_is_cut_short_or_is_not_utf8_can_still_be_sent, 0, 4);
}
