/* A call is worked out once, and again whenever anything that it depends on has changed. */
#include <stdlib.h>

#include "common/buffer.h"
#include "running.h"
#include "support/suite.h"

/* Only a call that takes some work is remembered. */
#define SLOWLY "loop PAD over {1..200} {} "

static const char *const changes[][2] = {
    {"function: f { " SLOWLY "result: X } loop X over {1, 2, 1} { output [f] } X: d2 output [f] "
     "X: 2d2 output [f]",
     "output 1 output 2 output 1 output d2 output 2d2"},
    /* The inner call is found in the memo, and the outer one must still learn what it read. */
    {"function: f { " SLOWLY "result: X } function: g { " SLOWLY "result: [f] } "
     "X: 1 output [f] output [g] X: 2 output [g]",
     "output 1 output 1 output 2"},
    {"function: f { " SLOWLY "if X { result: Y } result: 0 } "
     "X: 0 output [f] X: 1 loop Y over {5, 6} { output [f] }",
     "output 0 output 5 output 6"},
    {"function: f N:n { " SLOWLY "T: T + N result: T } loop T over {0, 10} { output [f d2] }",
     "output {1, 3} output {11, 13}"},
    {"function: f S:s { " SLOWLY "result: 1@S } function: g S:s { result: [f S] } output [g 2d3]",
     "output {1, 2:3, 3:5}"},
    {"function: f { " SLOWLY "result: [absolute -1] } output [f] "
     "function: absolute N { result: 7 } output [f] function: absolute N { result: 8 } output [f]",
     "output 1 output 7 output 8"},
    {"function: f { " SLOWLY "result: 1@12 * 100 + [maximum of [explode d2]] } output [f] "
     "set \"explode depth\" to 3 output [f] "
     "set \"position order\" to \"lowest first\" output [f]",
     "output 106 output 108 output 208"},
    {"function: f N:n { " SLOWLY "if N { result: 1 + [f N - 1] } result: 100 } "
     "function: g { " SLOWLY "result: [f 4] } "
     "loop M over {10, 6, 5, 3, 4, 6} { set \"maximum function depth\" to M output [g] }",
     "output 104 output 104 output 4 output 2 output 3 output 104"},
};

START_TEST(a_change_is_seen) {
    assert_same_outputs(changes[_i][0], changes[_i][1]);
}
END_TEST

/* A walk with steps of 1 or 2 has very many paths, of many lengths, to few places. */
static char *walk(int length) {
    buffer text = {0};
    buffer_printf(&text,
                  "set \"maximum function depth\" to 10000 "
                  "function: from LEFT:n { if LEFT <= 0 { result: -LEFT } "
                  "STEP: d2 result: [from LEFT - STEP] } "
                  "function: start LEFT:n { result: [from LEFT] } output [start %d]",
                  length);
    return text.text;
}

START_TEST(a_recursion_takes_steps_in_proportion_to_its_states) {
    char *texts[] = {walk(100), walk(1000)};
    ck_assert_uint_lt(steps_of(texts[1]), 12 * steps_of(texts[0]));
    assert_same_outputs(texts[1], "output {0, 0, 1}");
    free(texts[0]);
    free(texts[1]);
}
END_TEST

START_TEST(a_name_that_a_call_does_not_read_costs_nothing) {
#define REPEATED(times)                                                                            \
    "function: f S:s { N: 1@S result: N } loop N over {1.." times "} { X: [f 8d10] }"
    ck_assert_uint_lt(steps_of(REPEATED("100")), steps_of(REPEATED("1")) * 11 / 10);
}
END_TEST

START_TEST(the_memo_gives_way_when_memory_is_short) {
    const char *text = "function: f N:n { " SLOWLY "result: d5000 + N } "
                       "loop N over {1..300} { X: [f N] + dN } output X > 0";
    parlor_running limits = CALL_LIMITS;
    parlor_program_cost cost;
    ck_assert_int_eq(try_program(text, limits, NULL, &cost, NULL), PARLOR_OK);
    limits.max_bytes = cost.bytes / 8;
    ck_assert_int_eq(try_program(text, limits, NULL, &cost, NULL), PARLOR_OK);
    ck_assert_uint_le(cost.bytes, limits.max_bytes);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_change_is_seen, 0, COUNT_OF(changes));
    tcase_add_test(tests, a_recursion_takes_steps_in_proportion_to_its_states);
    tcase_add_test(tests, a_name_that_a_call_does_not_read_costs_nothing);
    tcase_add_test(tests, the_memo_gives_way_when_memory_is_short);
}
