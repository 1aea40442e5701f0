/* What the parts of the server share.
 *
 *     server.c      the loop
 *     connection.c  sockets and their timeouts
 *     request.c     libmicrohttpd's callbacks: headers in, body in
 *     reply.c       reply out
 *     dispatch.c    loop -> queue -> handler's thread -> `done` -> loop, or -> `waiting` -> queue
 *
 * Only the loop calls libmicrohttpd or touches a field here, unless the field says otherwise. */
#pragma once

#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/queue.h>

#include "http/linger.h"
#include "http/pool.h"
#include "http/rate.h"
#include "http/server.h"

enum {
    TOPIC_BUCKETS = 1024,
    /* A larger body or reply counts against `buffered_bytes`. Smaller ones are bounded by the
     * number of connections, and always get through. */
    LARGE_BYTES = 16 * 1024,
};

/* Each kind of work has its own threads, so that no crowd of one kind can hold up another. */
typedef enum pool_kind {
    MOVES_POOL,   /* moves and other short calls */
    COMPUTE_POOL, /* long computations */
    BULK_POOL,    /* short calls on large JSON, which takes many times its size in memory */
    WOKEN_POOL,   /* waiting requests that look again */
    POOL_COUNT
} pool_kind;

typedef struct connection {
    LIST_ENTRY(connection) link;
    int socket;
    struct in6_addr peer;
    char peer_name[HTTP_CLIENT_SIZE];
    int64_t deadline; /* when it is cut off; INT64_MAX while a handler has it */
    int64_t check_at; /* when to see whether the client has left unnoticed */
    bool idle;        /* no request has begun */
} connection;

/* Between dispatch and its return through `done`, a request belongs to the handler's thread. */
typedef struct request {
    http_exchange exchange;
    TAILQ_ENTRY(request) link; /* in `done` or `waiting` */
    http_server *server;
    struct MHD_Connection *handle;
    connection *connection;
    bool headers_read;
    bool was_queued;
    bool replied;
    bool refused_early; /* while the client may still be sending */
    size_t received_bytes;
    size_t held_bytes; /* its share of the server's */
    int64_t queued_at;
    bool has_place; /* it is counted in `waiting_count` */
    uint64_t wakes_seen;
    int64_t next_look;
    char target[];
} request;

typedef TAILQ_HEAD(request_list, request) request_list;

struct http_server {
    http_options options;
    char url[HTTP_URL_SIZE];
    struct MHD_Daemon *daemon;
    int doorbell; /* an eventfd by which other threads wake the loop */
    atomic_bool stopping;

    LIST_HEAD(, connection) connections;
    size_t connection_count;
    size_t most_connections;
    lingering lingering;

    rate_limiter *rate_limiter;
    size_t requests_in_hand;
    size_t held_bytes; /* in large bodies coming in and large replies going out */

    pool *pools[POOL_COUNT];
    pthread_mutex_t done_lock;
    request_list done; /* under done_lock */
    request_list waiting;
    size_t waiting_count;
    atomic_uint_fast64_t wakes;                   /* how many there have been */
    atomic_uint_fast64_t woken_at[TOPIC_BUCKETS]; /* the value of `wakes` at a topic's last */
    atomic_bool woken;
};

extern limit rate_limit, body_bytes, buffered_bytes, most_connections, idle_seconds,
    request_seconds, moves_threads, moves_queue, compute_threads, compute_queue, most_waiting;

void connection_notify(void *server, struct MHD_Connection *handle, void **context,
                       enum MHD_ConnectionNotificationCode code);
void connection_expect_request(connection *connection);
void connection_expect_transfer(connection *connection, size_t bytes);
/* Whether the client has closed its end. For any thread that holds the connection's request. */
bool connection_is_hung_up(const connection *connection);
void connections_cut_overdue(http_server *server, int64_t now);

void *request_begin(void *server, const char *target, struct MHD_Connection *handle);
enum MHD_Result request_continue(void *server, struct MHD_Connection *handle, const char *path,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **context);
void request_end(void *server, struct MHD_Connection *handle, void **context,
                 enum MHD_RequestTerminationCode code);
void request_refuse_as_busy(request *request, const char *reason);
/* Makes `bytes` the request's share of the memory for large transfers, if that much is left. */
bool request_hold(request *request, size_t bytes);

enum MHD_Result reply_send(request *request);
/* Goes round libmicrohttpd, for a connection that is about to close. Sends as much as the socket
 * will take at once. */
void reply_as_last_word(request *request);

void dispatch_start(http_server *server);
void dispatch_stop(http_server *server);
/* Runs the handler. True if the reply is ready; else the connection is suspended until it is. */
bool dispatch(request *request);
/* Resumes the connections whose replies are ready. */
void dispatch_collect(http_server *server);
/* Queues again the waiting requests that were woken or are due for another look. */
void dispatch_review_waiting(http_server *server, int64_t now);
