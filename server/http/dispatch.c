/* Getting a request to the thread that handles it, and its reply back to the loop. */
#include <string.h>
#include <sys/eventfd.h>

#include "base/clock.h"
#include "http/internal.h"

enum {
    MOST_LOOP_BODY_BYTES = 4 * 1024,
    BULK_THREADS = 2,
    WOKEN_THREADS = 2,
};

/* By then the client has probably given up, even if a proxy keeps its connection open. */
#define LONGEST_TIME_IN_QUEUE (30 * SECOND)
#define LOOK_INTERVAL SECOND

static void run_handler(request *request, bool may_wait) {
    const http_application *application = &request->server->options.application;
    request->wakes_seen = request->server->wakes;
    request->exchange.may_wait = may_wait;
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

/* Some clients close their end once they have sent, and still read. So only a request that has
 * been kept waiting is dropped for that. */
static void run_queued(void *task) {
    request *request = task;
    int64_t waited = clock_steady() - request->queued_at;
    if (waited > LONGEST_TIME_IN_QUEUE ||
        (waited > SECOND && connection_is_hung_up(request->connection))) {
        request_refuse_as_busy(request, "The request was queued for too long.");
    } else if (request->exchange.lane == HTTP_COMPUTE && request->server->stopping) {
        request_refuse_as_busy(request, "The server is stopping.");
    } else {
        run_handler(request, !request->server->stopping);
    }
    return_to_loop(request);
}

static void look_again(void *task) {
    request *request = task;
    run_handler(request, !request->server->stopping && !connection_is_hung_up(request->connection));
    return_to_loop(request);
}

void dispatch_start(http_server *server) {
    const pool_options pools[POOL_COUNT] = {
        [MOVES_POOL] = {"moves", (size_t)moves_threads.value, (size_t)moves_queue.value,
                        run_queued},
        [COMPUTE_POOL] = {"compute", (size_t)compute_threads.value, (size_t)compute_queue.value,
                          run_queued, .in_background = true},
        [BULK_POOL] = {"bulk", BULK_THREADS, (size_t)moves_queue.value, run_queued},
        [WOKEN_POOL] = {"woken", WOKEN_THREADS, (size_t)most_waiting.value, look_again},
    };
    pthread_mutex_init(&server->done_lock, NULL);
    TAILQ_INIT(&server->done);
    TAILQ_INIT(&server->waiting);
    for (size_t i = 0; i < POOL_COUNT; i++) {
        server->pools[i] = pool_start(pools[i]);
    }
}

void dispatch_stop(http_server *server) {
    for (size_t i = 0; i < POOL_COUNT; i++) {
        pool_stop(server->pools[i]);
    }
}

/* The connection is suspended. */
static void enqueue(request *request, pool_kind kind) {
    request->queued_at = clock_steady();
    if (!pool_submit(request->server->pools[kind], request)) {
        request_refuse_as_busy(request, "Too many requests are queued.");
        return_to_loop(request);
    }
}

bool dispatch(request *request) {
    http_lane lane = request->exchange.lane;
    size_t size = request->exchange.request.body.length + strlen(request->exchange.request.query);
    if (lane == HTTP_LOOP && size <= MOST_LOOP_BODY_BYTES) {
        run_handler(request, false);
        return true;
    }
    request->was_queued = true;
    request->connection->deadline = INT64_MAX;
    MHD_suspend_connection(request->handle);
    bool bulky = lane == HTTP_BULK || size > LARGE_BYTES;
    enqueue(request, lane == HTTP_COMPUTE ? COMPUTE_POOL : bulky ? BULK_POOL : MOVES_POOL);
    return false;
}

/* A request keeps its place from its first wait to its reply, looks included. */
static bool find_place(http_server *server, request *request) {
    if (!request->has_place && server->waiting_count < (size_t)most_waiting.value) {
        request->has_place = true;
        server->waiting_count++;
    }
    return request->has_place;
}

static void start_waiting(http_server *server, request *request) {
    int64_t next_look = clock_steady() + LOOK_INTERVAL;
    int64_t until = request->exchange.wait_until;
    request->next_look = next_look < until ? next_look : until;
    TAILQ_INSERT_TAIL(&server->waiting, request, link);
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
        if (each->exchange.waiting && find_place(server, each)) {
            start_waiting(server, each);
            continue;
        }
        if (each->exchange.waiting) {
            request_refuse_as_busy(each, "Too many requests are waiting.");
        }
        server->waiting_count -= each->has_place;
        MHD_resume_connection(each->handle);
    }
}

void dispatch_review_waiting(http_server *server, int64_t now) {
    for (request *each = TAILQ_FIRST(&server->waiting), *next; each; each = next) {
        next = TAILQ_NEXT(each, link);
        bool woken = server->woken_at[each->exchange.topic % TOPIC_BUCKETS] > each->wakes_seen;
        if (woken || now >= each->next_look || server->stopping) {
            TAILQ_REMOVE(&server->waiting, each, link);
            enqueue(each, WOKEN_POOL);
        }
    }
}

void http_wake(http_server *server, const char *topic) {
    server->woken_at[http_topic_hash(topic) % TOPIC_BUCKETS] = ++server->wakes;
    if (!atomic_exchange(&server->woken, true)) {
        eventfd_write(server->doorbell, 1);
    }
}
