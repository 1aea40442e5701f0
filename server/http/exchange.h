/* One request and its reply, as the layer above sees them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/problem.h"
#include "common/buffer.h"

enum { HTTP_CLIENT_SIZE = 48, HTTP_MOST_HEADERS = 6 };

/* Where a handler runs. */
typedef enum http_lane {
    HTTP_MOVES,   /* in the pool of many threads for short calls: it may wait for the store */
    HTTP_LOOP,    /* on the network loop: it takes microseconds and never waits */
    HTTP_BULK,    /* in a pool of two threads: as a move, but it may build megabytes of JSON */
    HTTP_COMPUTE, /* in a pool of a few threads at a low priority: it may take seconds */
} http_lane;

typedef struct http_request {
    const char *method;
    const char *path;  /* as sent, still percent-encoded */
    const char *query; /* likewise; "" if there is none */
    const char *authorization;
    const char *accept;
    const char *if_none_match;
    char client[HTTP_CLIENT_SIZE]; /* an address, or an IPv6 /64 */
    buffer body;
    int64_t arrived_microseconds; /* on clock_steady_microseconds() */
} http_request;

typedef struct http_reply {
    int status;
    const char *content_type;
    const char *body;
    size_t length;
    bool owns_body;
    struct {
        const char *name;
        char *value;
    } headers[HTTP_MOST_HEADERS];
    size_t header_count;
} http_reply;

typedef struct http_exchange {
    http_request request;
    http_reply reply;

    /* Set by the application's `route`, as soon as the headers are in. */
    const void *route;
    http_lane lane;
    bool unmetered; /* exempt from the rate limit */

    /* Set through http_wait(). */
    bool may_wait;
    bool waiting;
    uint32_t topic;
    int64_t wait_until;
} http_exchange;

/* Sets the reply, taking the text in `body`. `content_type` is static. */
void http_send(http_exchange *exchange, int status, const char *content_type, buffer *body);

/* The same for bytes that outlive the server. */
void http_send_static(http_exchange *exchange, const char *content_type, const char *body,
                      size_t length);

void http_send_json(http_exchange *exchange, int status, const json_t *json);

/* Replaces any reply so far with the problem, and clears the problem. */
void http_send_problem(http_exchange *exchange, problem *problem);

/* `name` is static, and `value`, which is copied, holds no text from a client. */
void http_add_header(http_exchange *exchange, const char *name, const char *value);

/* Asks for the handler to be run again instead of replying: when http_wake() names `topic`, and
 * each second in case another node has news. Meanwhile the request holds no thread. False, and the
 * handler must reply, once the request is `patience` milliseconds old or the server is stopping. */
bool http_wait(http_exchange *exchange, const char *topic, int64_t patience);

uint32_t http_topic_hash(const char *topic);
void http_reply_clear(http_reply *reply);
