/* A network loop. It is ours rather than libmicrohttpd's, whose own thread stalls whenever a
 * multiple of 128 sockets are ready at once. */
#include <limits.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "http/internal.h"

bool loop_open(network_loop *loop, http_server *server) {
    loop->server = server;
    linger_init(&loop->lingering);
    loop->wake_up = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    pthread_mutex_init(&loop->inbox_lock, NULL);
    STAILQ_INIT(&loop->offered);
    STAILQ_INIT(&loop->arrivals);
    TAILQ_INIT(&loop->done);
    /* Without TURBO, a socket is shut down before intake_end() can have the last word. */
    unsigned flags =
        MHD_USE_NO_LISTEN_SOCKET | MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_TURBO;
    // clang-format off
    loop->daemon = MHD_start_daemon(
        flags, 0, NULL, NULL, intake_continue, loop,
        MHD_OPTION_CONNECTION_LIMIT, UINT_MAX,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_NOTIFY_CONNECTION, intake_connection, loop,
        MHD_OPTION_URI_LOG_CALLBACK, intake_begin, loop,
        MHD_OPTION_NOTIFY_COMPLETED, intake_end, loop,
        MHD_OPTION_END);
    // clang-format on
    return loop->daemon && loop->wake_up >= 0;
}

static void close_connections(network_loop *loop) {
    if (loop->daemon) {
        MHD_stop_daemon(loop->daemon);
        loop->daemon = NULL;
    }
}

void loop_close(network_loop *loop) {
    close_connections(loop);
    linger_free(&loop->lingering);
    close(loop->wake_up);
}

void loop_add(network_loop *loop, connection *connection) {
    pthread_mutex_lock(&loop->inbox_lock);
    bool first = STAILQ_EMPTY(&loop->arrivals);
    STAILQ_INSERT_TAIL(&loop->arrivals, connection, arrival);
    pthread_mutex_unlock(&loop->inbox_lock);
    if (first) {
        eventfd_write(loop->wake_up, 1);
    }
}

/* libmicrohttpd takes a connection at once or, from version 1.0, in its next run. */
static void offer_arrivals(network_loop *loop) {
    pthread_mutex_lock(&loop->inbox_lock);
    STAILQ_CONCAT(&loop->offered, &loop->arrivals);
    pthread_mutex_unlock(&loop->inbox_lock);

    for (connection *each = STAILQ_FIRST(&loop->offered), *next; each; each = next) {
        next = STAILQ_NEXT(each, arrival);
        struct sockaddr_in6 peer = {.sin6_family = AF_INET6, .sin6_addr = each->peer};
        MHD_add_connection(loop->daemon, each->socket, (struct sockaddr *)&peer, sizeof peer);
    }
}

/* It has closed those that it could not take. */
static void forget_offered(network_loop *loop) {
    for (connection *first; (first = STAILQ_FIRST(&loop->offered));) {
        STAILQ_REMOVE_HEAD(&loop->offered, arrival);
        connection_free(first);
    }
}

/* Sleeps until there is something to do. True if that includes the inbox. */
static bool await_events(network_loop *loop) {
    enum { SOCKETS, INBOX, LINGERING };
    struct pollfd watched[LINGERING + MOST_LINGERING];
    int sockets = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    watched[SOCKETS] = (struct pollfd){sockets, POLLIN};
    watched[INBOX] = (struct pollfd){loop->wake_up, POLLIN};
    size_t lingering_count = linger_watch(&loop->lingering, watched + LINGERING);
    /* libmicrohttpd keeps no timers here, so it only says whether it has work left over. */
    MHD_UNSIGNED_LONG_LONG timeout = 1;
    MHD_get_timeout(loop->daemon, &timeout);
    int patience = lingering_count ? (int)SECOND : -1;
    poll(watched, LINGERING + lingering_count, timeout ? patience : 0);
    return watched[INBOX].revents;
}

static void *serve(void *argument) {
    network_loop *loop = argument;
    http_server *server = loop->server;
    /* libmicrohttpd aborts if it is stopped with a connection suspended. */
    while (!server->stopping || loop->requests_in_hand) {
        if (await_events(loop)) {
            eventfd_read(loop->wake_up, &(eventfd_t){0});
            offer_arrivals(loop);
            dispatch_collect(loop);
        }
        linger_drain(&loop->lingering, clock_steady());
        MHD_run(loop->daemon);
        forget_offered(loop);
    }
    offer_arrivals(loop);
    close_connections(loop);
    forget_offered(loop);
    server->loops_running--;
    eventfd_write(server->wake_up, 1);
    return NULL;
}

void loop_start(network_loop *loop) {
    loop->server->loops_running++;
    loop->thread = thread_start("loop", serve, loop);
}
