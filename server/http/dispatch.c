/* Getting a request to the thread that handles it, and its reply back to the loop. */
#include <string.h>
#include <sys/eventfd.h>

#include "base/clock.h"
#include "http/internal.h"

enum {
    MOST_LOOP_BYTES = 4 * 1024, /* of a request to handle there, or of a reply to compress */
    BULK_THREADS = 2,
    WOKEN_THREADS = 8,
    HEALTH_THREADS = 8,
    HEALTH_QUEUE = 256,
};

/* By then the client has probably given up, even if a proxy keeps its connection open. */
#define LONGEST_TIME_IN_QUEUE (30 * SECOND)

#define TOO_MANY_QUEUED "Too many requests are queued."
#define TOO_MANY_HELD "Too many requests are waiting."

void refuse_as_busy(http_exchange *exchange, const char *reason) {
    problem busy = {0};
    problem_set(&busy, 503, "busy", "%s Try again in a moment.", reason);
    http_send_problem(exchange, &busy);
    exchange->next = HTTP_REPLY;
}

static void run_handler(request *request) {
    http_server *server = request->server;
    http_exchange *exchange = &request->exchange;
    /* In this order, a stop that the handler does not see is a wake that it cannot miss. */
    request->held.mark = held_mark(server->held);
    exchange->may_hold = !server->stopping && !request->held.has_left;
    exchange->may_defer = exchange->work == WORK_MOVES && !request->has_deferred;
    exchange->next = HTTP_REPLY;
    server->options.application.handle(server->options.application.context, exchange);
    if (exchange->next == HTTP_RERUN) {
        http_reply_clear(&exchange->reply);
    }
}

static void return_to_loop(request *request) {
    network_loop *loop = request->connection->loop;
    pthread_mutex_lock(&loop->inbox_lock);
    bool first = TAILQ_EMPTY(&loop->done);
    TAILQ_INSERT_TAIL(&loop->done, request, link);
    pthread_mutex_unlock(&loop->inbox_lock);
    if (first) {
        eventfd_write(loop->wake_up, 1);
    }
}

/* What a handler has deferred may be done even before it returns. The later of the two goes on. */
void http_resume(http_exchange *exchange) {
    request *request = OWNER_OF(exchange, struct request, exchange);
    if (atomic_exchange(&request->is_half_done, true)) {
        return_to_loop(request);
    }
}

static void turn_away(request *request, const char *reason) {
    refuse_as_busy(&request->exchange, reason);
    return_to_loop(request);
}

/* Some clients close their end once they have sent, and still read. So only a request that has
 * been kept waiting is dropped for that. */
static bool is_abandoned(const request *request) {
    int64_t waited = clock_steady() - request->queued_at;
    return waited > LONGEST_TIME_IN_QUEUE ||
           (waited > SECOND && connection_is_hung_up(request->connection));
}

static bool run_queued(crew_task *task) {
    request *request = OWNER_OF(task, struct request, task);
    http_exchange *exchange = &request->exchange;
    exchange->next = HTTP_REPLY;
    if (is_abandoned(request)) {
        refuse_as_busy(exchange, "The request was queued for too long.");
    } else if (exchange->work == WORK_COMPUTE && request->server->stopping) {
        refuse_as_busy(exchange, "The server is stopping.");
    } else if (!exchange->reply.status) {
        run_handler(request);
    }
    if (http_needs_gzip(exchange)) {
        http_gzip_reply(&exchange->reply);
    }
    if (exchange->next == HTTP_DEFER) {
        http_resume(exchange);
        return false;
    }
    return_to_loop(request);
    return true;
}

static void lose_place_in_queue(crew_task *task) {
    turn_away(OWNER_OF(task, request, task), TOO_MANY_QUEUED);
}

static bool give_up_held_place(claim *place) {
    return dispatch_withdraw(OWNER_OF(place, request, held_place), TOO_MANY_HELD);
}

void dispatch_start(http_server *server) {
    crew_options crews[HTTP_CREW_COUNT] = {
        [HTTP_MOVES_CREW] = {"moves", (size_t)moves_threads.value, (size_t)moves_queue.value},
        [HTTP_COMPUTE_CREW] = {"compute", (size_t)compute_threads.value,
                               (size_t)compute_queue.value, .in_background = true},
        [HTTP_BULK_CREW] = {"bulk", BULK_THREADS, (size_t)moves_queue.value},
        [HTTP_WOKEN_CREW] = {"woken", WOKEN_THREADS},
        [HTTP_HEALTH_CREW] = {"health", HEALTH_THREADS, HEALTH_QUEUE},
    };
    server->held_places = (shares){(size_t)most_held.value, give_up_held_place};
    for (size_t i = 0; i < HTTP_CREW_COUNT; i++) {
        crews[i].run = run_queued;
        crews[i].displaced = lose_place_in_queue;
        server->crews[i] = crew_start(crews[i]);
    }
}

void dispatch_stop(http_server *server) {
    for (size_t i = 0; i < HTTP_CREW_COUNT; i++) {
        crew_stop(server->crews[i]);
    }
    shares_free(&server->held_places);
}

static http_crew crew_for(const request *request) {
    const http_exchange *exchange = &request->exchange;
    if (exchange->work != WORK_MOVES) {
        return exchange->work == WORK_COMPUTE ? HTTP_COMPUTE_CREW : HTTP_BULK_CREW;
    }
    if (request->held_place.holder) {
        return HTTP_WOKEN_CREW;
    }
    return exchange->unmetered ? HTTP_HEALTH_CREW : HTTP_MOVES_CREW;
}

/* A request that has been held keeps that place, and needs none in a queue. */
static void enqueue(request *request) {
    request->queued_at = clock_steady();
    request->crew = request->server->crews[crew_for(request)];
    if (!crew_submit(request->crew, &request->task, request->exchange.request.client_key,
                     !request->held_place.holder)) {
        turn_away(request, TOO_MANY_QUEUED);
    }
}

static void hold(request *request) {
    http_server *server = request->server;
    http_exchange *exchange = &request->exchange;
    if (!shares_take(&server->held_places, &request->held_place, exchange->request.client_key, 1)) {
        turn_away(request, TOO_MANY_HELD);
        return;
    }
    exchange->work = exchange->work == WORK_LOOP ? WORK_MOVES : exchange->work;
    request->held.topic = exchange->topic;
    request->held.socket = request->connection->socket;
    held_add(server->held, &request->held, exchange->held_until);
}

/* Does for a suspended request what its handler asked. */
static void send_on(request *request) {
    if (request->exchange.next == HTTP_RERUN) {
        enqueue(request);
    } else if (request->exchange.next == HTTP_HOLD) {
        hold(request);
    } else {
        shares_release(&request->server->held_places, &request->held_place);
        request->stage = ON_LOOP;
        MHD_resume_connection(request->handle);
    }
}

/* True if the reply is ready to go. A large one is left for the bulk crew to compress. */
static bool run_on_loop(request *request) {
    http_exchange *exchange = &request->exchange;
    run_handler(request);
    if (!http_needs_gzip(exchange)) {
        return exchange->next == HTTP_REPLY;
    }
    if (exchange->reply.length > MOST_LOOP_BYTES) {
        return !http_rerun_in(exchange, WORK_BULK);
    }
    http_gzip_reply(&exchange->reply);
    return true;
}

bool dispatch(request *request) {
    http_exchange *exchange = &request->exchange;
    size_t size = exchange->request.body.length + strlen(exchange->request.query);
    if (size > MOST_LOOP_BYTES) {
        http_rerun_in(exchange, size > LARGE_BYTES ? WORK_BULK : WORK_MOVES);
    }
    if (exchange->work != WORK_LOOP) {
        exchange->next = HTTP_RERUN;
    } else if (run_on_loop(request)) {
        return true;
    }
    MHD_suspend_connection(request->handle);
    pthread_mutex_lock(&request->server->lock);
    request->stage = SUSPENDED;
    connection_clear_deadline(request->connection);
    send_on(request);
    pthread_mutex_unlock(&request->server->lock);
    return false;
}

static void finish_deferred(request *request) {
    http_exchange *exchange = &request->exchange;
    request->has_deferred = true;
    exchange->next = exchange->sequel(exchange, exchange->sequel_context) ? HTTP_REPLY : HTTP_RERUN;
    if (exchange->next == HTTP_RERUN) {
        http_reply_clear(&exchange->reply);
    }
    crew_finish(request->crew, &request->task);
}

void dispatch_collect(network_loop *loop) {
    struct request_list done = TAILQ_HEAD_INITIALIZER(done);
    pthread_mutex_lock(&loop->inbox_lock);
    TAILQ_CONCAT(&done, &loop->done, link);
    pthread_mutex_unlock(&loop->inbox_lock);

    for (request *each = TAILQ_FIRST(&done), *next; each; each = next) {
        next = TAILQ_NEXT(each, link);
        if (each->exchange.next == HTTP_DEFER) {
            finish_deferred(each);
        }
        pthread_mutex_lock(&loop->server->lock);
        send_on(each);
        pthread_mutex_unlock(&loop->server->lock);
    }
}

static void release_held(held_item *item) {
    request *request = OWNER_OF(item, struct request, held);
    if (request->exchange.reply.status && !item->was_woken) {
        request->exchange.next = HTTP_REPLY;
        return_to_loop(request);
    } else {
        http_reply_clear(&request->exchange.reply);
        enqueue(request);
    }
}

void dispatch_release_held(http_server *server, int64_t now) {
    held_collect(server->held, now, release_held);
}

bool dispatch_withdraw(request *request, const char *reason) {
    bool withdrawn = held_remove(request->server->held, &request->held) ||
                     (request->crew && crew_withdraw(request->crew, &request->task));
    if (withdrawn) {
        turn_away(request, reason);
    }
    return withdrawn;
}

void http_wake(http_server *server, const char *topic) {
    held_wake(server->held, http_topic_hash(topic));
}

void http_wake_all(http_server *server) {
    held_wake_all(server->held);
}

uint64_t http_mark(http_server *server) {
    return held_mark(server->held);
}

bool http_was_woken(http_server *server, const char *topic, uint64_t mark) {
    return held_was_woken(server->held, http_topic_hash(topic), mark);
}
