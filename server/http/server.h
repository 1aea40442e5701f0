/* The HTTP server: a few network loops that never block, and threads for the handlers.
 * It sees to CORS, compression, the rate limit and timeouts by itself, and shares out its threads,
 * connections and buffers fairly among clients. */
#pragma once

#include "base/limit.h"
#include "http/address.h"
#include "http/crew.h"
#include "http/exchange.h"

typedef struct http_server http_server;

/* What the server calls. `route` and `finished` run on a network loop. */
typedef struct http_application {
    void *context;
    /* Sets the exchange's `route`, `work`, `most_body_bytes` and `unmetered` from its method and
     * path. */
    void (*route)(void *context, http_exchange *exchange);
    /* Sets the reply, or asks to be run again. Given OPTIONS, it replies with Allow. */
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

/* Each kind of work has its own threads, so that no crowd of one kind can hold up another. */
typedef enum http_crew {
    HTTP_MOVES_CREW,   /* moves and other short calls */
    HTTP_COMPUTE_CREW, /* long computations */
    HTTP_BULK_CREW,    /* short calls on large JSON, which takes many times its size in memory */
    HTTP_WOKEN_CREW,   /* short calls that were held, which may wake in thousands */
    HTTP_HEALTH_CREW,  /* probes */
    HTTP_CREW_COUNT
} http_crew;

typedef struct http_usage {
    size_t amount;
    uint64_t refusals;
} http_usage;

typedef struct http_load {
    http_usage connections;
    http_usage held;
    http_usage buffers;
    crew_load crews[HTTP_CREW_COUNT];
} http_load;

/* Ends with NULL. */
extern limit *const http_limits[];

/* Starts listening, or returns NULL. */
http_server *http_open(const http_options *options, problem *problem);
const char *http_url(const http_server *server);

/* Serves until `stop_descriptor` is readable, then finishes the requests in hand and returns. */
void http_run(http_server *server, int stop_descriptor);
void http_close(http_server *server);

/* Reruns the handlers that are held on `topic`, or on any. For any thread. */
void http_wake(http_server *server, const char *topic);
void http_wake_all(http_server *server);

/* A mark is a moment, after which a topic may have been woken. For any thread. */
uint64_t http_mark(http_server *server);
bool http_was_woken(http_server *server, const char *topic, uint64_t mark);

http_load http_current_load(http_server *server);
