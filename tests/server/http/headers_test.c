#include "http/exchange.h"
#include "support/suite.h"

typedef struct example {
    const char *lines[2]; /* of one header */
    int expected;
} example;

static http_exchange exchange_with(const char *name, const example *example) {
    static http_field fields[3] = {{"Host", "*, */*, gzip"}};
    http_exchange exchange = {.request = {.headers = fields, .header_count = 1}};
    for (size_t i = 0; i < 2 && example->lines[i]; i++) {
        fields[exchange.request.header_count++] = (http_field){name, example->lines[i]};
    }
    return exchange;
}

static const example tags[] = {
    {{NULL}, false},
    {{""}, false},
    {{"\"a,b\""}, true},
    {{"W/\"a,b\" "}, true},
    {{"*"}, true},
    {{"\"x\",, W/\"y;z\",\tW/\"a,b\""}, true},
    {{"\"x\"", "\"a,b\""}, true},
    {{"\"A,B\""}, false},
    {{"\"a,bc\", \"a\", \"b\""}, false},
    {{"\"x, * ,y\""}, false},
    {{"a,b"}, false},
    {{"\"a,b"}, false},
    {{"W/"}, false},
};

START_TEST(tags_are_compared_weakly) {
    http_exchange exchange = exchange_with("if-none-match", &tags[_i]);
    ck_assert_int_eq(http_has_tag(&exchange.request, "\"a,b\""), tags[_i].expected);
    ck_assert_int_eq(http_has_tag(&exchange.request, "W/\"a,b\""), tags[_i].expected);
}
END_TEST

enum { JSON, TEXT, CSV };

static const example accepts[] = {
    {{NULL}, JSON},
    {{"*/*"}, JSON},
    {{"image/png"}, JSON},
    {{"text/csv;q=0"}, JSON},
    {{"TEXT/CSV ; charset=utf-8"}, CSV},
    {{"text/*"}, TEXT},
    {{"text/*, text/plain;q=0"}, CSV},
    {{"application/json;q=0, */*"}, TEXT},
    {{"application/json, text/plain, */*"}, JSON},
    {{"text/csv, */*"}, CSV},
    {{"*/*;q=0.1, text/csv; Q=0.2"}, CSV},
    {{"text/plain;seq=0, text/csv;q=0.9"}, TEXT},
    {{"text/plain;x=\"a,text/csv;q=1\";q=0.1, application/*;q=0.5"}, JSON},
    {{"text/plain;q=0.4", "text/csv;q=0.5"}, CSV},
    {{"text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}, JSON},
    {{"text/csv;q=nan, ;, text/, text/plain;q="}, JSON},
};

START_TEST(accept_has_ranges_and_weights) {
    static const char *const types[] = {"application/json", "text/plain", "text/csv"};
    http_exchange exchange = exchange_with("Accept", &accepts[_i]);
    ck_assert_int_eq((int)http_choose_type(&exchange, types, COUNT_OF(types)),
                     accepts[_i].expected);
    ck_assert(exchange.chosen_by_accept);
}
END_TEST

static const example codings[] = {
    {{NULL}, false},
    {{"identity"}, false},
    {{"gzip"}, true},
    {{"br, GZIP"}, true},
    {{"gzip;q=0"}, false},
    {{"gzip; q=0.001"}, true},
    {{"*"}, true},
    {{"*;q=0"}, false},
    {{"*, gzip;q=0.0"}, false},
    {{"*;q=0", "gzip"}, true},
    {{"gzipped, notgzip"}, false},
};

START_TEST(gzip_is_used_only_where_it_is_allowed) {
    http_exchange exchange = exchange_with("Accept-Encoding", &codings[_i]);
    ck_assert_int_eq(http_accepts_gzip(&exchange.request), codings[_i].expected);
}
END_TEST

START_TEST(a_body_that_is_compressed_already_is_not_compressed_again) {
    static const char plain[HTTP_LEAST_GZIPPED] = "";
    http_exchange exchange = exchange_with("Accept-Encoding", &codings[_i]);
    http_send_static(&exchange, "text/plain", plain, sizeof plain);
    http_offer_gzipped(&exchange, "packed", 6);
    ck_assert_int_eq(exchange.reply.is_gzipped, codings[_i].expected);
    ck_assert_uint_eq(exchange.reply.length, codings[_i].expected ? 6 : sizeof plain);
    ck_assert(!http_needs_gzip(&exchange));
}
END_TEST

START_TEST(a_handler_moves_only_to_a_lane_for_longer_work) {
    const work_sort lanes[] = {WORK_LOOP, WORK_MOVES, WORK_BULK, WORK_COMPUTE};
    for (size_t from = 0; from < COUNT_OF(lanes); from++) {
        for (size_t to = 0; to < COUNT_OF(lanes); to++) {
            http_exchange exchange = {.work = lanes[from]};
            ck_assert_int_eq(http_rerun_in(&exchange, lanes[to]), to > from);
            ck_assert_int_eq(exchange.work, lanes[to > from ? to : from]);
            ck_assert_int_eq(exchange.next, to > from ? HTTP_RERUN : HTTP_REPLY);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, tags_are_compared_weakly, 0, COUNT_OF(tags));
    tcase_add_loop_test(tests, accept_has_ranges_and_weights, 0, COUNT_OF(accepts));
    tcase_add_loop_test(tests, gzip_is_used_only_where_it_is_allowed, 0, COUNT_OF(codings));
    tcase_add_loop_test(tests, a_body_that_is_compressed_already_is_not_compressed_again, 0,
                        COUNT_OF(codings));
    tcase_add_test(tests, a_handler_moves_only_to_a_lane_for_longer_work);
}
