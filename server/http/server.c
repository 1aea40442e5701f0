/* The network loop. It is ours rather than libmicrohttpd's, whose own thread stalls whenever a
 * multiple of 128 sockets are ready at once. */
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "http/internal.h"

enum { TICK = 100, RESERVED_DESCRIPTORS = 256 };

/* A request's line and headers must fit, with the longest dice expression escaped in its query.
 * libmicrohttpd clears all of it after each request, so more would cost time and cache. */
enum { CONNECTION_BYTES = 16 * 1024 };

/* How long a stop waits for clients that are slow to send or to read. */
#define STOP_GRACE (5 * SECOND)

/* Raises the limit on open files as far as allowed, and returns how many connections fit. */
static size_t connections_that_fit(void) {
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    rlim_t spare = files.rlim_max > 2 * (rlim_t)RESERVED_DESCRIPTORS
                       ? files.rlim_max - RESERVED_DESCRIPTORS
                       : files.rlim_max / 2;
    return spare < (rlim_t)most_connections.value ? spare : (size_t)most_connections.value;
}

http_server *http_open(const http_options *options, problem *problem) {
    http_server *server = allocate(sizeof *server);
    int listener = address_listen(options->listen, server->url, problem);
    if (listener < 0) {
        free(server);
        return NULL;
    }
    server->options = *options;
    server->most_connections = connections_that_fit();
    server->doorbell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    server->rate_limiter = rate_limiter_new(rate_limit.value);
    dispatch_start(server);
    /* Without TURBO, a socket is shut down before request_end() can have the last word. */
    unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_TURBO;
    // clang-format off
    server->daemon = MHD_start_daemon(
        flags, 0, NULL, NULL, request_continue, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)server->most_connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_NOTIFY_CONNECTION, connection_notify, server,
        MHD_OPTION_URI_LOG_CALLBACK, request_begin, server,
        MHD_OPTION_NOTIFY_COMPLETED, request_end, server,
        MHD_OPTION_END);
    // clang-format on
    if (!server->daemon || server->doorbell < 0) {
        problem_set(problem, 500, "internal_error", "libmicrohttpd could not start.");
        http_close(server);
        return NULL;
    }
    return server;
}

const char *http_url(const http_server *server) {
    return server->url;
}

/* Sleeps until there is something to do, and tells whether that is to stop. */
static bool await_events(http_server *server, int stop_descriptor) {
    enum { SOCKETS, DOORBELL, STOP, LINGERING };
    struct pollfd watched[LINGERING + MOST_LINGERING] = {
        [SOCKETS] = {MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                     POLLIN},
        [DOORBELL] = {server->doorbell, POLLIN},
        [STOP] = {server->stopping ? -1 : stop_descriptor, POLLIN},
    };
    size_t count = LINGERING + linger_watch(&server->lingering, watched + LINGERING);
    MHD_UNSIGNED_LONG_LONG timeout = TICK;
    MHD_get_timeout(server->daemon, &timeout);
    poll(watched, count, timeout < TICK ? (int)timeout : TICK);
    if (watched[DOORBELL].revents) {
        eventfd_read(server->doorbell, &(eventfd_t){0});
    }
    return watched[STOP].revents != 0;
}

/* Brings forward the deadline of every client that the stop might otherwise wait for. */
static void hurry_connections(http_server *server, int64_t deadline) {
    for (connection *each = LIST_FIRST(&server->connections); each; each = LIST_NEXT(each, link)) {
        if (each->deadline != INT64_MAX && each->deadline > deadline) {
            each->deadline = deadline;
        }
    }
}

void http_run(http_server *server, int stop_descriptor) {
    int64_t next_tick = 0;
    /* libmicrohttpd aborts if it is stopped with a connection suspended. */
    while (!server->stopping || server->requests_in_hand) {
        if (await_events(server, stop_descriptor)) {
            server->stopping = true;
            close(MHD_quiesce_daemon(server->daemon));
        }
        dispatch_collect(server);
        int64_t now = clock_steady();
        bool ticked = now >= next_tick;
        if (atomic_exchange(&server->woken, false) || ticked) {
            dispatch_review_waiting(server, now);
        }
        if (ticked) {
            next_tick = now + TICK;
            if (server->stopping) {
                hurry_connections(server, now + STOP_GRACE);
            }
            connections_cut_overdue(server, now);
        }
        linger_drain(&server->lingering, now);
        MHD_run(server->daemon);
    }
}

void http_close(http_server *server) {
    dispatch_stop(server);
    if (server->daemon) {
        MHD_stop_daemon(server->daemon);
    }
    linger_drain(&server->lingering, INT64_MAX);
    rate_limiter_free(server->rate_limiter);
    close(server->doorbell);
    free(server);
}

http_load http_current_load(http_server *server) {
    return (http_load){
        .connections = server->connection_count,
        .busy_in_moves = pool_busy(server->pools[MOVES_POOL]),
        .busy_in_compute = pool_busy(server->pools[COMPUTE_POOL]),
        .queued_for_moves =
            pool_queued(server->pools[MOVES_POOL]) + pool_queued(server->pools[BULK_POOL]),
        .queued_for_compute = pool_queued(server->pools[COMPUTE_POOL]),
        .waiting = server->waiting_count,
        .buffered_bytes = server->held_bytes,
    };
}
