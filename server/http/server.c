/* The network loop. It is ours rather than libmicrohttpd's, whose own thread stalls whenever a
 * multiple of 128 sockets are ready at once. */
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "http/internal.h"

enum {
    TICK = 100,
    RESERVED_DESCRIPTORS = 256,
    /* Connections are accepted beyond the limit, to see whose they are. Those that then give way
     * are gone by the loop's next round. */
    EXTRA_CONNECTIONS = 32,
    /* What the kernel may keep unsent for each connection. The rest of a reply stays with us, where
     * it counts against its client's share. */
    MOST_UNSENT_BYTES = 128 * 1024,
};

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
    setsockopt(listener, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT_BYTES}, sizeof(int));
    room_init(server, connections_that_fit());
    linger_init(&server->lingering);
    server->held = held_open();
    server->wake_up = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    server->rate_limiter = rate_limiter_new(rate_limit.value);
    dispatch_start(server);
    /* Without TURBO, a socket is shut down before intake_end() can have the last word. */
    unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_TURBO;
    // clang-format off
    server->daemon = MHD_start_daemon(
        flags, 0, NULL, NULL, intake_continue, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)server->connections.capacity + EXTRA_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_NOTIFY_CONNECTION, intake_connection, server,
        MHD_OPTION_URI_LOG_CALLBACK, intake_begin, server,
        MHD_OPTION_NOTIFY_COMPLETED, intake_end, server,
        MHD_OPTION_END);
    // clang-format on
    if (!server->daemon || server->wake_up < 0 || !server->held) {
        problem_set(problem, 500, "internal_error", "libmicrohttpd could not start.");
        http_close(server);
        return NULL;
    }
    return server;
}

const char *http_url(const http_server *server) {
    return server->url;
}

enum { SOCKETS, DONE, HELD, STOP, LINGERING, MOST_WATCHED = LINGERING + MOST_LINGERING };

/* Sleeps until there is something to do or the time comes, and fills in what is ready. */
static void await_events(http_server *server, int stop_descriptor, int64_t until,
                         struct pollfd watched[MOST_WATCHED]) {
    int sockets = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    watched[SOCKETS] = (struct pollfd){sockets, POLLIN};
    watched[DONE] = (struct pollfd){server->wake_up, POLLIN};
    watched[HELD] = (struct pollfd){held_descriptor(server->held), POLLIN};
    watched[STOP] = (struct pollfd){server->stopping ? -1 : stop_descriptor, POLLIN};
    size_t count = LINGERING + linger_watch(&server->lingering, watched + LINGERING);
    /* libmicrohttpd keeps no timers here, so it only says whether it has work left over. */
    MHD_UNSIGNED_LONG_LONG timeout = TICK;
    MHD_get_timeout(server->daemon, &timeout);
    int64_t left = until - clock_steady();
    poll(watched, count, timeout && left > 0 ? (int)left : 0);
}

static void begin_stop(http_server *server) {
    server->stopping = true;
    close(MHD_quiesce_daemon(server->daemon));
    http_wake_all(server);
}

void http_run(http_server *server, int stop_descriptor) {
    int64_t next_tick = 0;
    /* libmicrohttpd aborts if it is stopped with a connection suspended. */
    while (!server->stopping || server->requests_in_hand) {
        struct pollfd watched[MOST_WATCHED];
        await_events(server, stop_descriptor, next_tick, watched);
        int64_t now = clock_steady();
        bool ticked = now >= next_tick;
        if (watched[STOP].revents) {
            begin_stop(server);
        }
        if (watched[HELD].revents || ticked) {
            dispatch_release_held(server, now);
        }
        if (watched[DONE].revents) {
            eventfd_read(server->wake_up, &(eventfd_t){0});
            dispatch_collect(server);
        }
        if (ticked) {
            next_tick = now + TICK;
            connections_cut_overdue(server, now, server->stopping ? now + STOP_GRACE : INT64_MAX);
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
    if (server->held) {
        held_close(server->held);
    }
    linger_free(&server->lingering);
    room_free(server);
    rate_limiter_free(server->rate_limiter);
    close(server->wake_up);
    free(server);
}

static http_usage usage_of(const shares *shares) {
    return (http_usage){shares->total, shares->refusals};
}

http_load http_current_load(http_server *server) {
    http_load load = {usage_of(&server->connections), usage_of(&server->held_places),
                      usage_of(&server->buffers)};
    for (size_t i = 0; i < HTTP_POOL_COUNT; i++) {
        load.pools[i] = pool_current_load(server->pools[i]);
    }
    return load;
}
