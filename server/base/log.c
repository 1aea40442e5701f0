#include "base/log.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/thread.h"

enum { FLUSH_INTERVAL = 100, MOST_PENDING_BYTES = 4 << 20 };

static pthread_mutex_t output_lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
    pthread_mutex_t lock;
    buffer lines;
    atomic_uint_fast64_t dropped;
    bell bell;
    pthread_t writer;
    atomic_bool has_writer;
} pending = {.lock = PTHREAD_MUTEX_INITIALIZER};

static bool output_has_room(int patience) {
    return poll(&(struct pollfd){STDERR_FILENO, POLLOUT}, 1, patience) > 0;
}

/* The caller holds the output's lock. */
static void write_and_free(buffer *lines) {
    for (size_t done = 0; done < lines->length;) {
        ssize_t written = write(STDERR_FILENO, lines->text + done, lines->length - done);
        if (written < 0 && errno != EINTR && !(errno == EAGAIN && output_has_room(-1))) {
            break;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    buffer_free(lines);
}

/* Takes the output's lock, unless a line would have to wait for the reader and can be left to the
 * thread instead. */
static bool claim_output(void) {
    if (!pending.has_writer) {
        return pthread_mutex_lock(&output_lock) == 0;
    }
    int64_t deadline = clock_wall() + SECOND;
    struct timespec until = {deadline / SECOND, deadline % SECOND * 1000000};
    return output_has_room(0) && pthread_mutex_timedlock(&output_lock, &until) == 0;
}

static void add_line(buffer *out, const char *level, const char *event, const char *fields) {
    char time[TIME_TEXT_SIZE];
    clock_print(clock_wall(), time);
    const char *parts[] = {"{\"time\":\"",
                           time,
                           "\",\"level\":\"",
                           level,
                           "\",\"event\":\"",
                           event,
                           *fields ? "\"," : "\"",
                           fields,
                           "}\n",
                           NULL};
    for (const char **part = parts; *part; part++) {
        buffer_add(out, *part);
    }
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
    if (claim_output()) {
        buffer line = {0};
        add_line(&line, level, event, members);
        write_and_free(&line);
        pthread_mutex_unlock(&output_lock);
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
        running = bell_wait(&pending.bell, FLUSH_INTERVAL);
        pthread_mutex_lock(&pending.lock);
        buffer lines = pending.lines;
        pending.lines = (buffer){0};
        pthread_mutex_unlock(&pending.lock);
        pthread_mutex_lock(&output_lock);
        write_and_free(&lines);
        pthread_mutex_unlock(&output_lock);
    }
    return unused;
}

void log_start(void) {
    bell_init(&pending.bell);
    pending.writer = thread_start("log", write_pending, NULL);
    pending.has_writer = true;
}

void log_stop(void) {
    pending.has_writer = false;
    bell_stop(&pending.bell);
    pthread_join(pending.writer, NULL);
    bell_destroy(&pending.bell);
}
