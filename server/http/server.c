/* The server's main thread. It accepts each connection and gives it to a loop, releases held
 * requests, and cuts off what is overdue. */
#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "common/array.h"
#include "http/internal.h"

enum {
    TICK = 100,
    RESERVED_DESCRIPTORS = 256,
    /* Connections are accepted beyond the limit, to see whose they are. Those that then give way
     * are gone by their loop's next round. */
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
    server->listener = address_listen(options->listen, server->url, problem);
    if (server->listener < 0) {
        free(server);
        return NULL;
    }
    setsockopt(server->listener, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT_BYTES},
               sizeof(int));
    server->options = *options;
    /* It is held for less time than going to sleep would take, so a thread spins for it first. */
    server->lock = (pthread_mutex_t)PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
    room_init(server, connections_that_fit());
    server->sockets_left = server->connections.capacity + EXTRA_CONNECTIONS;
    server->held = held_open();
    server->wake_up = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    server->rate_limiter = rate_limiter_new(rate_limit.value);
    dispatch_start(server);
    server->loops = allocate((size_t)loop_threads.value * sizeof *server->loops);
    bool opened = server->held && server->wake_up >= 0;
    while (opened && server->loop_count < (size_t)loop_threads.value) {
        opened = loop_open(&server->loops[server->loop_count++], server);
    }
    if (!opened) {
        problem_set(problem, 500, "internal_error", "libmicrohttpd could not start.");
        http_close(server);
        return NULL;
    }
    return server;
}

const char *http_url(const http_server *server) {
    return server->url;
}

static network_loop *least_loaded_loop(http_server *server) {
    network_loop *least = server->loops;
    for (network_loop *each = least; each < server->loops + server->loop_count; each++) {
        least = each->connection_count < least->connection_count ? each : least;
    }
    return least;
}

static void open_connection(http_server *server, int socket, const struct sockaddr *peer) {
    connection *opened = allocate(sizeof *opened);
    *opened = (connection){.server = server, .socket = socket, .peer = address_of_peer(peer)};
    address_name_client(&opened->peer, opened->peer_name);
    opened->peer_key = address_client_key(&opened->peer);
    server->sockets_left--;

    pthread_mutex_lock(&server->lock);
    opened->loop = least_loaded_loop(server);
    opened->loop->connection_count++;
    if (!shares_take(&server->connections, &opened->place, opened->peer_key, 1)) {
        http_exchange refusal = {.request.method = ""};
        refuse_as_busy(&refusal, "Too many connections are open.");
        reply_on_socket(socket, &refusal);
        http_reply_clear(&refusal.reply);
        connection_cut(opened);
    }
    shares_set_spare(&server->connections, &opened->place, true);
    connection_expect_request(opened);
    pthread_mutex_unlock(&server->lock);
    loop_add(opened->loop, opened);
}

/* False if the system is short of descriptors or memory, so that trying at once would not help. */
static bool accept_connection(http_server *server) {
    struct sockaddr_storage peer = {0};
    int socket = accept4(server->listener, (struct sockaddr *)&peer, &(socklen_t){sizeof peer},
                         SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) {
        return errno == EAGAIN || errno == ECONNABORTED;
    }
    open_connection(server, socket, (struct sockaddr *)&peer);
    return true;
}

static void begin_stop(http_server *server) {
    close(server->listener);
    server->listener = -1;
    server->stopping = true;
    http_wake_all(server);
    for (size_t i = 0; i < server->loop_count; i++) {
        eventfd_write(server->loops[i].wake_up, 1);
    }
}

static void keep_time(http_server *server, int64_t now, bool ticked) {
    pthread_mutex_lock(&server->lock);
    dispatch_release_held(server, now);
    if (ticked) {
        connections_cut_overdue(server, now, server->stopping ? now + STOP_GRACE : INT64_MAX);
    }
    pthread_mutex_unlock(&server->lock);
}

void http_run(http_server *server, int stop_descriptor) {
    for (size_t i = 0; i < server->loop_count; i++) {
        loop_start(&server->loops[i]);
    }
    int64_t next_tick = 0;
    bool can_accept = true;
    while (server->loops_running) {
        enum { LISTENER, HELD, STOP, WAKE_UP };
        struct pollfd watched[] = {
            [LISTENER] = {can_accept && server->sockets_left ? server->listener : -1, POLLIN},
            [HELD] = {held_descriptor(server->held), POLLIN},
            [STOP] = {server->stopping ? -1 : stop_descriptor, POLLIN},
            [WAKE_UP] = {server->wake_up, POLLIN},
        };
        int64_t left = next_tick - clock_steady();
        poll(watched, COUNT_OF(watched), left > 0 ? (int)left : 0);
        int64_t now = clock_steady();
        bool ticked = now >= next_tick;
        next_tick = ticked ? now + TICK : next_tick;
        can_accept = watched[LISTENER].revents ? accept_connection(server) : can_accept || ticked;
        if (watched[STOP].revents) {
            begin_stop(server);
        }
        if (watched[WAKE_UP].revents) {
            eventfd_read(server->wake_up, &(eventfd_t){0});
        }
        if (watched[HELD].revents || ticked) {
            keep_time(server, now, ticked);
        }
    }
    for (size_t i = 0; i < server->loop_count; i++) {
        pthread_join(server->loops[i].thread, NULL);
    }
}

void http_close(http_server *server) {
    dispatch_stop(server);
    for (size_t i = 0; i < server->loop_count; i++) {
        loop_close(&server->loops[i]);
    }
    if (server->held) {
        held_close(server->held);
    }
    room_free(server);
    rate_limiter_free(server->rate_limiter);
    close(server->listener);
    close(server->wake_up);
    free(server->loops);
    free(server);
}

static http_usage usage_of(const shares *shares) {
    return (http_usage){shares->total, shares->refusals};
}

http_load http_current_load(http_server *server) {
    pthread_mutex_lock(&server->lock);
    http_load load = {usage_of(&server->connections), usage_of(&server->held_places),
                      usage_of(&server->buffers)};
    pthread_mutex_unlock(&server->lock);
    for (size_t i = 0; i < HTTP_CREW_COUNT; i++) {
        load.crews[i] = crew_current_load(server->crews[i]);
    }
    return load;
}
