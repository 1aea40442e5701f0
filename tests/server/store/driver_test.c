/* What sql.h promises of a driver. Each test runs on both databases. */
#include <stdio.h>

#include "scratch.h"
#include "store/sql.h"
#include "support/suite.h"

static store *shared;

static void open_store(void) {
    shared = scratch_open();
}

static void close_store(void) {
    scratch_close(shared);
}

#define LAST_TO_FIRST                                                                              \
    "SELECT $24, $23, $22, $21, $20, $19, $18, $17, $16, $15, $14, $13, $12, $11, $10, $9, $8, "   \
    "$7, $6, $5, $4, $3, $2, $1"

static void check_countdown(void *context, const sql_value *row) {
    (void)context;
    for (int i = 0; i < SQL_MOST_COLUMNS; i++) {
        ck_assert_int_eq(row[i].integer, SQL_MOST_COLUMNS - i);
    }
}

START_TEST(each_parameter_is_bound_by_its_number) {
    static const sql_statement widest = {LAST_TO_FIRST};
    static const sql_statement too_wide = {LAST_TO_FIRST ", 0"};
    sql_query query = {&widest, .read_row = check_countdown};
    for (int i = 0; i < SQL_MOST_COLUMNS; i++) {
        query.parameters[i] = sql_integer(i + 1);
    }
    ck_assert_int_eq(sql_read_query(shared, query), STORE_OK);
    query.statement = &too_wide;
    ck_assert_int_eq(sql_read_query(shared, query), STORE_UNAVAILABLE);
}
END_TEST

static void check_types(void *context, const sql_value *row) {
    (void)context;
    ck_assert(row[0].type == SQL_INTEGER && row[0].integer == 1);
    ck_assert(row[1].type == SQL_INTEGER && row[1].integer == 5);
    ck_assert(row[2].type == SQL_REAL && row[2].real == 2.5);
    ck_assert(row[3].type == SQL_REAL && row[3].real == 0.1 + 0.2);
    ck_assert(row[4].type == SQL_NULL && !*row[4].text);
}

START_TEST(both_databases_give_the_same_types) {
    static const sql_statement select = {"SELECT $1 < $2, sum(n), avg(n), $3, $4 "
                                         "FROM (SELECT $1 AS n UNION SELECT $2) AS numbers"};
    sql_query query = {&select,
                       {sql_integer(2), sql_integer(3), sql_real(0.1 + 0.2), sql_text(NULL)},
                       check_types};
    ck_assert_int_eq(sql_read_query(shared, query), STORE_OK);
}
END_TEST

enum { MANY = 300 };

START_TEST(there_may_be_any_number_of_statements) {
    static char texts[MANY][32];
    static sql_statement statements[MANY];
    for (int i = 0; i < 2 * MANY; i++) {
        int64_t sum = 0;
        int which = i % MANY;
        snprintf(texts[which], sizeof *texts, "SELECT %d + $1", which);
        statements[which].text = texts[which];
        sql_query query = {&statements[which], {sql_integer(i)}, sql_read_integer, &sum};
        ck_assert_int_eq(sql_read_query(shared, query), STORE_OK);
        ck_assert_int_eq(sum, which + i);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_store, close_store);
    tcase_add_test(tests, each_parameter_is_bound_by_its_number);
    tcase_add_test(tests, both_databases_give_the_same_types);
    tcase_add_test(tests, there_may_be_any_number_of_statements);
}
