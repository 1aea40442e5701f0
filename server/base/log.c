#include "base/log.h"

#include <errno.h>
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
} pending = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void write_and_free(buffer *lines) {
    pthread_mutex_lock(&output_lock);
    for (size_t done = 0; done < lines->length;) {
        ssize_t written = write(STDERR_FILENO, lines->text + done, lines->length - done);
        if (written < 0 && errno != EINTR) {
            break;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    pthread_mutex_unlock(&output_lock);
    buffer_free(lines);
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

static void log_now(const char *level, const char *event, json_t *fields) {
    buffer object = {0};
    const char *members = "";
    json_print_to(&object, fields);
    if (json_is_object(fields) && !object.failed) {
        object.text[object.length - 1] = '\0';
        members = object.text + 1;
    }
    buffer line = {0};
    add_line(&line, level, event, members);
    write_and_free(&line);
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
    pthread_mutex_lock(&pending.lock);
    if (pending.lines.length < MOST_PENDING_BYTES) {
        add_line(&pending.lines, "info", event, fields);
    } else {
        pending.dropped++;
    }
    pthread_mutex_unlock(&pending.lock);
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
        write_and_free(&lines);
    }
    return unused;
}

void log_start(void) {
    bell_init(&pending.bell);
    pending.writer = thread_start("log", write_pending, NULL);
}

void log_stop(void) {
    bell_stop(&pending.bell);
    pthread_join(pending.writer, NULL);
    bell_destroy(&pending.bell);
}
