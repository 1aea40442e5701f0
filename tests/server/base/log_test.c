#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/json.h"
#include "base/log.h"
#include "base/thread.h"
#include "support/suite.h"

enum { WRITERS = 4, LINES_EACH = 300, FLOOD_LINES = 20000 };

static FILE *log_pipe;
static int real_stderr;

static void divert_log(void) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    real_stderr = dup(STDERR_FILENO);
    dup2(ends[1], STDERR_FILENO);
    close(ends[1]);
    log_pipe = fdopen(ends[0], "r");
}

/* The pipe then ends. */
static void restore_log(void) {
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
}

/* An array of the lines, in which one that is not JSON is null. */
static void *read_lines(void *unused) {
    (void)unused;
    json_t *lines = json_array();
    char *text = NULL;
    for (size_t size = 0; getline(&text, &size, log_pipe) > 0;) {
        json_t *line = json_loads(text, 0, NULL);
        json_array_append_new(lines, line ? line : json_null());
    }
    free(text);
    fclose(log_pipe);
    return lines;
}

static json_t *stop_and_collect(pthread_t reader) {
    log_stop();
    restore_log();
    void *lines;
    pthread_join(reader, &lines);
    return lines;
}

static size_t count_event(const json_t *lines, const char *event) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(lines); i++) {
        count += json_text_is(json_array_get(lines, i), "event", event);
    }
    return count;
}

START_TEST(a_line_is_one_object_whatever_its_fields_hold) {
    const char *name = "\"}\n{\"event\":\"forged\"} %s \x1B[2J";
    divert_log();
    log_error("odd", json_pack("{ss}", "name", name));
    log_info("bare", NULL);
    log_info("empty", json_object());
    restore_log();

    json_t *lines = read_lines(NULL);
    const json_t *odd = json_array_get(lines, 0);
    ck_assert_uint_eq(json_array_size(lines), 3);
    ck_assert(json_text_is(odd, "level", "error") && json_text_is(odd, "name", name));
    for (size_t i = 1; i < 3; i++) {
        const json_t *line = json_array_get(lines, i);
        ck_assert(json_object_size(line) == 3 && json_text_is(line, "level", "info"));
        ck_assert_uint_eq(strlen(json_text_or(line, "time", "")), 24);
    }
    json_decref(lines);
}
END_TEST

/* The lines are longer than a pipe writes in one piece. */
static void *write_lines(void *unused) {
    for (int i = 0; i < LINES_EACH; i++) {
        log_info("now", json_pack("{so}", "padding", json_sprintf("%5000d", i)));
        log_soon("soon", "\"a\":1");
    }
    return unused;
}

START_TEST(lines_from_many_threads_stay_whole) {
    divert_log();
    pthread_t reader = thread_start("reader", read_lines, NULL);
    log_start();
    pthread_t writers[WRITERS];
    for (size_t i = 0; i < WRITERS; i++) {
        writers[i] = thread_start("writer", write_lines, NULL);
    }
    for (size_t i = 0; i < WRITERS; i++) {
        pthread_join(writers[i], NULL);
    }
    json_t *lines = stop_and_collect(reader);
    size_t now = count_event(lines, "now");
    size_t soon = count_event(lines, "soon");
    ck_assert_uint_eq(now, (size_t)WRITERS * LINES_EACH);
    ck_assert_uint_eq(soon + log_dropped_lines(), now);
    ck_assert_uint_eq(json_array_size(lines), now + soon);
    json_decref(lines);
}
END_TEST

START_TEST(a_stalled_reader_costs_lines_that_are_counted_and_holds_nobody_up) {
    char fields[1000];
    snprintf(fields, sizeof fields, "\"padding\":\"%900s\"", "");
    uint64_t dropped_before = log_dropped_lines();
    divert_log();
    log_start();
    for (int i = 0; i < FLOOD_LINES; i++) {
        log_soon("flood", fields);
    }
    log_error("grave", NULL);

    json_t *lines = stop_and_collect(thread_start("reader", read_lines, NULL));
    uint64_t dropped = log_dropped_lines() - dropped_before;
    ck_assert_uint_gt(dropped, 0);
    ck_assert_uint_eq(count_event(lines, "flood") + dropped, FLOOD_LINES);
    ck_assert_uint_eq(count_event(lines, "grave"), 1);
    json_decref(lines);
}
END_TEST

void add_tests(TCase *tests) {
    json_setup();
    tcase_add_test(tests, a_line_is_one_object_whatever_its_fields_hold);
    tcase_add_test(tests, lines_from_many_threads_stay_whole);
    tcase_add_test(tests, a_stalled_reader_costs_lines_that_are_counted_and_holds_nobody_up);
}
