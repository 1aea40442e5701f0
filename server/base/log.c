#include "base/log.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/thread.h"

enum { FLUSH_INTERVAL = 100, MOST_PENDING_BYTES = 4 << 20 };

#define NEVER (DAY * 365 * 100)

/* One thread at a time writes, so that long lines stay whole. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t released;
    bool is_claimed;
} output = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void init_output(void) {
    condition_init(&output.released);
}

/* False if another thread still has the output when clock_steady() reaches `deadline`. */
static bool claim_output(int64_t deadline) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, init_output);
    pthread_mutex_lock(&output.lock);
    for (bool early = true; early && output.is_claimed;) {
        early = condition_wait_until(&output.released, &output.lock, deadline);
    }
    bool claimed = !output.is_claimed;
    output.is_claimed = true;
    pthread_mutex_unlock(&output.lock);
    return claimed;
}

static void release_output(void) {
    pthread_mutex_lock(&output.lock);
    output.is_claimed = false;
    pthread_cond_signal(&output.released);
    pthread_mutex_unlock(&output.lock);
}

static struct {
    pthread_mutex_t lock;
    buffer lines;
    atomic_uint_fast64_t dropped;
    waker waker;
    pthread_t writer;
    atomic_bool has_writer;
} pending = {.lock = PTHREAD_MUTEX_INITIALIZER};

static bool output_has_room(int patience) {
    return poll(&(struct pollfd){STDERR_FILENO, POLLOUT}, 1, patience) > 0;
}

/* The caller has claimed the output, and this releases it. */
static void write_and_free(buffer *lines) {
    for (size_t done = 0; done < lines->length;) {
        ssize_t written = write(STDERR_FILENO, lines->text + done, lines->length - done);
        if (written < 0 && errno != EINTR && !(errno == EAGAIN && output_has_room(-1))) {
            break;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    release_output();
    buffer_free(lines);
}

/* False if a line would have to wait for the reader, and can be left to the thread instead. */
static bool claim_output_if_prompt(void) {
    return pending.has_writer ? output_has_room(0) && claim_output(clock_steady() + SECOND)
                              : claim_output(NEVER);
}

static void add_line(buffer *out, const char *level, const char *event, const char *fields) {
    char time[TIME_TEXT_SIZE];
    clock_print(clock_wall(), time);
    buffer_add(out, "{\"time\":\"");
    buffer_add(out, time);
    buffer_add(out, "\",\"level\":\"");
    buffer_add(out, level);
    buffer_add(out, "\",\"event\":\"");
    buffer_add(out, event);
    buffer_add(out, *fields ? "\"," : "\"");
    buffer_add(out, fields);
    buffer_add(out, "}\n");
}

static void defer(const char *level, const char *event, const char *fields, size_t most_pending) {
    pthread_mutex_lock(&pending.lock);
    if (pending.lines.length < most_pending) {
        add_line(&pending.lines, level, event, fields);
    } else {
        pending.dropped++;
    }
    pthread_mutex_unlock(&pending.lock);
}

static void log_now(const char *level, const char *event, json_t *fields) {
    buffer object = {0};
    const char *members = "";
    json_print_to(&object, fields);
    if (json_is_object(fields) && !object.failed) {
        object.text[object.length - 1] = '\0';
        members = object.text + 1;
    }
    if (claim_output_if_prompt()) {
        buffer line = {0};
        add_line(&line, level, event, members);
        write_and_free(&line);
    } else {
        defer(level, event, members, 2 * MOST_PENDING_BYTES); /* these are the last to be dropped */
    }
    buffer_free(&object);
    json_decref(fields);
}

void log_info(const char *event, json_t *fields) {
    log_now("info", event, fields);
}

void log_error(const char *event, json_t *fields) {
    log_now("error", event, fields);
}

void log_soon(const char *event, const char *fields) {
    defer("info", event, fields, MOST_PENDING_BYTES);
}

uint64_t log_dropped_lines(void) {
    return pending.dropped;
}

static void *write_pending(void *unused) {
    for (bool running = true; running;) {
        running = waker_wait(&pending.waker, FLUSH_INTERVAL);
        pthread_mutex_lock(&pending.lock);
        buffer lines = pending.lines;
        pending.lines = (buffer){0};
        pthread_mutex_unlock(&pending.lock);
        claim_output(NEVER);
        write_and_free(&lines);
    }
    return unused;
}

void log_start(void) {
    waker_init(&pending.waker);
    pending.writer = thread_start("log", write_pending, NULL);
    pending.has_writer = true;
}

void log_stop(void) {
    pending.has_writer = false;
    waker_stop(&pending.waker);
    pthread_join(pending.writer, NULL);
    waker_destroy(&pending.waker);
}
