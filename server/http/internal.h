/* What the parts of the server share. Each calls only those below it.
 *
 *     server.c      the main thread: it accepts connections, and keeps the time
 *     loop.c        the network loops, each a thread with a share of the connections
 *     intake.c      libmicrohttpd's callbacks: connection in, headers in, body in
 *     reply.c       reply out
 *     room.c        who gives way when connections or buffers are short
 *     dispatch.c    loop -> crew -> handler -> `done` -> loop, and on to a reply, a crew or `held`
 *     connection.c  sockets and their deadlines
 *
 * Only a connection's own loop calls libmicrohttpd about it. But any client may have to give way to
 * any other, so the accounts of all connections and requests are under the server's one lock. It is
 * never held through a handler, and the functions here need it unless they say otherwise. */
#pragma once

#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>

#include "http/held.h"
#include "http/linger.h"
#include "http/rate.h"
#include "http/server.h"

enum {
    /* A larger body or reply counts against `buffered_bytes`. Smaller ones are bounded by the
     * number of connections, and always get through. */
    LARGE_BYTES = 16 * 1024,
    /* libmicrohttpd's memory for a connection, which holds a request's line and headers and then
     * its reply's. It clears all of this after each request, so more would cost time and cache.
     * From version 1.0 it cannot be kept from copying and indexing the cookies there too. */
    COOKIES_ARE_INDEXED = MHD_VERSION >= 0x01000000,
    CONNECTION_BYTES = (COOKIES_ARE_INDEXED ? 96 : 32) * 1024,
};

typedef struct request request;
typedef struct network_loop network_loop;

typedef struct connection {
    http_server *server;
    network_loop *loop;
    STAILQ_ENTRY(connection) arrival; /* in its loop's `arrivals`, and then in `offered` */
    int socket;
    struct in6_addr peer;
    char peer_name[HTTP_CLIENT_SIZE];
    uint64_t peer_key;
    claim place;        /* spare while it is idle */
    request *request;   /* NULL while it is idle */
    atomic_bool is_cut; /* nothing more that arrives on it is acted on */

    LIST_ENTRY(connection) link; /* in `timed`, while it has a deadline */
    int64_t deadline;            /* when it is cut off; 0 while the server keeps it waiting */
    int64_t check_at;            /* when to see whether the client has left unnoticed */
} connection;

STAILQ_HEAD(connection_list, connection);

/* Only the request's loop changes this. */
typedef enum request_stage {
    READING_HEADERS,
    READING_BODY, /* only now may another thread refuse it on the spot */
    ON_LOOP,      /* its handler is running there, or its reply is ready */
    SUSPENDED,    /* in a crew, in `done` or in `held` */
    SENDING,
} request_stage;

/* From a crew's taking it until its return through `done`, the exchange is that thread's. */
struct request {
    http_exchange exchange;
    http_server *server;
    struct MHD_Connection *handle;
    connection *connection;
    request_stage stage;
    bool refused_early; /* while the client may still be sending */
    const char *prefix; /* the path under which a trusted proxy serves us, or NULL */
    size_t received_bytes;
    claim buffer_space;

    crew *crew; /* the last that it was given to */
    crew_task task;
    int64_t queued_at;
    bool has_deferred;
    atomic_bool is_half_done;  /* one of a deferring handler's return and its http_resume() */
    TAILQ_ENTRY(request) link; /* in `done` */
    held_item held;
    claim held_place; /* kept from its first hold to its reply */

    char target[];
};

struct network_loop {
    http_server *server;
    pthread_t thread;
    size_t connection_count; /* under the server's lock */

    /* For its own thread alone. */
    struct MHD_Daemon *daemon;
    struct connection_list offered; /* to libmicrohttpd, which has yet to tell of them */
    size_t requests_in_hand;
    lingering lingering;

    int wake_up;                /* an eventfd, signalled when a list below stops being empty */
    pthread_mutex_t inbox_lock; /* over those */
    struct connection_list arrivals;
    TAILQ_HEAD(request_list, request) done;
};

struct http_server {
    http_options options;
    char url[HTTP_URL_SIZE];
    int listener;
    int wake_up; /* an eventfd for the main thread: a socket may be had again, or a loop has ended
                  */
    atomic_bool stopping;
    atomic_bool has_met_untrusted_proxy;
    network_loop *loops;
    size_t loop_count;
    atomic_size_t loops_running;
    atomic_size_t sockets_left;
    crew *crews[HTTP_CREW_COUNT];

    pthread_mutex_t lock; /* over the rest */
    rate_limiter *rate_limiter;
    LIST_HEAD(, connection) timed;
    shares connections;
    shares buffers; /* bytes of large bodies coming in and large replies going out */
    held_set *held;
    shares held_places;
};

/* limits.c */

extern limit rate_limit, body_bytes, buffered_bytes, most_connections, idle_seconds,
    request_seconds, loop_threads, moves_threads, moves_queue, compute_threads, compute_queue,
    most_held;

/* connection.c */

/* Takes the lock. The socket is for its loop to close. */
void connection_free(connection *connection);
void connection_expect_request(connection *connection);
void connection_expect_transfer(connection *connection, size_t bytes);
/* Puts off the deadline by the time that so many more bytes may take. */
void connection_allow_for(connection *connection, size_t bytes);
void connection_clear_deadline(connection *connection);
/* Whether the client has closed its end. A thread that has its request needs no lock for this. */
bool connection_is_hung_up(const connection *connection);
/* Has libmicrohttpd close the connection. A reply that is ready but not begun still goes out. */
void connection_cut(connection *connection);
/* Cuts those whose deadline has come, having brought every deadline forward to `latest`. */
void connections_cut_overdue(http_server *server, int64_t now, int64_t latest);

/* dispatch.c */

void refuse_as_busy(http_exchange *exchange, const char *reason);
void dispatch_start(http_server *server);
void dispatch_stop(http_server *server);
/* Runs the handler. True if the reply is ready; else the connection is suspended until it is. This
 * and the next take the lock. */
bool dispatch(request *request);
/* Sends each request that a thread has finished with on its way. */
void dispatch_collect(network_loop *loop);
/* Queues the held requests that are to run again. */
void dispatch_release_held(http_server *server, int64_t now);
/* Refuses a suspended request as busy. False if a thread has it, or has already answered it. */
bool dispatch_withdraw(request *request, const char *reason);

/* room.c */

void room_init(http_server *server, size_t connection_count);
void room_free(http_server *server);
/* Makes `bytes` the request's share of the memory for large transfers. False if it gets none. */
bool room_for_bytes(request *request, size_t bytes);

/* reply.c */

/* Takes the lock. */
enum MHD_Result reply_send(request *request);
/* These go round libmicrohttpd, for a connection that is about to close, and send as much as the
 * socket will take at once. The second is for a connection that has no request. */
void reply_as_last_word(request *request);
void reply_on_socket(int socket, const http_exchange *exchange);

/* intake.c, whose functions take the lock */

void intake_connection(void *loop, struct MHD_Connection *handle, void **context,
                       enum MHD_ConnectionNotificationCode code);
void *intake_begin(void *loop, const char *target, struct MHD_Connection *handle);
enum MHD_Result intake_continue(void *loop, struct MHD_Connection *handle, const char *path,
                                const char *method, const char *version, const char *upload,
                                size_t *upload_size, void **context);
void intake_end(void *loop, struct MHD_Connection *handle, void **context,
                enum MHD_RequestTerminationCode code);

/* loop.c, whose functions need no lock */

/* False if libmicrohttpd cannot start. It must be closed either way. */
bool loop_open(network_loop *loop, http_server *server);
void loop_close(network_loop *loop);
/* The thread serves until the server is stopping and the loop has no request in hand. */
void loop_start(network_loop *loop);
void loop_add(network_loop *loop, connection *connection);
