/* The HTTP server: one network loop that never blocks, and threads for the handlers.
 * It sees to CORS, the rate limit, timeouts and the bounds on bodies and queues by itself. */
#pragma once

#include "base/limit.h"
#include "http/address.h"
#include "http/exchange.h"

typedef struct http_server http_server;

/* What the server calls. `route` and `finished` run on the network loop. */
typedef struct http_application {
    void *context;
    /* Sets the exchange's `route`, `lane` and `unmetered` from its method and path. */
    void (*route)(void *context, http_exchange *exchange);
    /* Sets the reply, or calls http_wait(). */
    void (*handle)(void *context, http_exchange *exchange);
    /* Sees each reply as it leaves, the server's own refusals too. */
    void (*finished)(void *context, const http_exchange *exchange);
} http_application;

typedef struct http_options {
    const char *listen;
    const network *trusted_proxies; /* borrowed */
    size_t trusted_proxy_count;
    http_application application;
} http_options;

typedef struct http_load {
    size_t connections;
    size_t busy_in_moves;
    size_t busy_in_compute;
    size_t queued_for_moves;
    size_t queued_for_compute;
    size_t waiting;
    size_t buffered_bytes;
} http_load;

/* Ends with NULL. */
extern limit *const http_limits[];

/* Starts listening, or returns NULL. */
http_server *http_open(const http_options *options, problem *problem);
const char *http_url(const http_server *server);

/* Serves until `stop_descriptor` is readable, then finishes the requests in hand and returns. */
void http_run(http_server *server, int stop_descriptor);
void http_close(http_server *server);

/* Reruns the handlers that wait on `topic`. For any thread. */
void http_wake(http_server *server, const char *topic);

/* For the network loop only. */
http_load http_current_load(http_server *server);
