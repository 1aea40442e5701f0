/* Getting a request to the thread that handles it, and its reply back to the loop. */
#include <string.h>
#include <sys/eventfd.h>

#include "base/clock.h"
#include "http/internal.h"

enum {
    /* The cost of reading a body grows with its size, so a larger one moves to a slower lane. */
    MOST_LOOP_BODY_BYTES = 4 * 1024,
    MOST_WORKER_BODY_BYTES = 256 * 1024,
    MOST_QUEUED_FOR_WORKERS = 8192,
};

/* By then the client has probably gone, and a suspended connection cannot tell. */
#define LONGEST_WAIT_FOR_SLOT (30 * SECOND)
#define LOOK_INTERVAL SECOND

static void run_handler(request *request) {
    const http_application *application = &request->server->options.application;
    request->wakes_seen = request->server->wakes;
    request->exchange.may_wait = !request->server->stopping;
    request->exchange.waiting = false;
    application->handle(application->context, &request->exchange);
}

static void return_to_loop(request *request) {
    http_server *server = request->server;
    pthread_mutex_lock(&server->done_lock);
    bool first = TAILQ_EMPTY(&server->done);
    TAILQ_INSERT_TAIL(&server->done, request, link);
    pthread_mutex_unlock(&server->done_lock);
    if (first) {
        eventfd_write(server->doorbell, 1);
    }
}

static void run_on_worker(void *task) {
    run_handler(task);
    return_to_loop(task);
}

static void run_in_slot(void *task) {
    request *request = task;
    int64_t waited = clock_steady() - request->exchange.request.arrived_microseconds / 1000;
    if (request->server->stopping) {
        request_refuse_as_busy(request, "The server is stopping.");
    } else if (waited > LONGEST_WAIT_FOR_SLOT) {
        request_refuse_as_busy(request, "No compute slot came free in time.");
    } else {
        run_handler(request);
    }
    return_to_loop(request);
}

void dispatch_start(http_server *server) {
    pthread_mutex_init(&server->done_lock, NULL);
    TAILQ_INIT(&server->done);
    TAILQ_INIT(&server->waiting);
    server->workers = pool_start((pool_options){.name = "worker",
                                                .threads = (size_t)worker_count.value,
                                                .most_queued = MOST_QUEUED_FOR_WORKERS,
                                                .run = run_on_worker});
    server->slots = pool_start((pool_options){.name = "slot",
                                              .threads = (size_t)slot_count.value,
                                              .most_queued = (size_t)slot_queue.value,
                                              .in_background = true,
                                              .run = run_in_slot});
}

void dispatch_stop(http_server *server) {
    pool_stop(server->workers);
    pool_stop(server->slots);
}

/* The connection is suspended. */
static void enqueue(request *request, pool *pool) {
    if (!pool_submit(pool, request)) {
        request_refuse_as_busy(request, "Too many requests are queued.");
        MHD_resume_connection(request->handle);
    }
}

bool dispatch(request *request) {
    http_lane lane = request->exchange.lane;
    size_t size = request->exchange.request.body.length + strlen(request->exchange.request.query);
    if (lane == HTTP_LOOP && size <= MOST_LOOP_BODY_BYTES) {
        run_handler(request);
        return true;
    }
    bool is_long = lane == HTTP_SLOT || size > MOST_WORKER_BODY_BYTES;
    request->connection->deadline = INT64_MAX;
    MHD_suspend_connection(request->handle);
    enqueue(request, is_long ? request->server->slots : request->server->workers);
    return false;
}

static void start_waiting(http_server *server, request *request) {
    int64_t next_look = clock_steady() + LOOK_INTERVAL;
    int64_t until = request->exchange.wait_until;
    request->next_look = next_look < until ? next_look : until;
    TAILQ_INSERT_TAIL(&server->waiting, request, link);
    server->waiting_count++;
    if (server->wakes != request->wakes_seen) {
        server->woken = true; /* perhaps its own topic, after the handler had looked */
    }
}

void dispatch_collect(http_server *server) {
    request_list done = TAILQ_HEAD_INITIALIZER(done);
    pthread_mutex_lock(&server->done_lock);
    TAILQ_CONCAT(&done, &server->done, link);
    pthread_mutex_unlock(&server->done_lock);

    for (request *each = TAILQ_FIRST(&done), *next; each; each = next) {
        next = TAILQ_NEXT(each, link);
        if (each->exchange.waiting && server->waiting_count < (size_t)most_waiting.value) {
            start_waiting(server, each);
            continue;
        }
        if (each->exchange.waiting) {
            request_refuse_as_busy(each, "Too many requests are waiting.");
        }
        MHD_resume_connection(each->handle);
    }
}

void dispatch_review_waiting(http_server *server, int64_t now) {
    for (request *each = TAILQ_FIRST(&server->waiting), *next; each; each = next) {
        next = TAILQ_NEXT(each, link);
        bool woken = server->woken_at[each->exchange.topic % TOPIC_SLOTS] > each->wakes_seen;
        if (woken || now >= each->next_look || server->stopping) {
            TAILQ_REMOVE(&server->waiting, each, link);
            server->waiting_count--;
            enqueue(each, server->workers);
        }
    }
}

void http_wake(http_server *server, const char *topic) {
    server->woken_at[http_topic_hash(topic) % TOPIC_SLOTS] = ++server->wakes;
    server->woken = true;
    eventfd_write(server->doorbell, 1);
}
