/* One request and its reply, as the layer above sees them. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/problem.h"
#include "base/work.h"
#include "common/buffer.h"

enum { HTTP_CLIENT_SIZE = 48, HTTP_MOST_HEADERS = 16 };

typedef struct http_field {
    const char *name;
    const char *value;
} http_field;

typedef struct http_request {
    const char *method;
    const char *path;  /* as sent, still percent-encoded */
    const char *query; /* likewise; "" if there is none */
    const char *authorization;
    const char *if_none_match;
    http_field *headers;
    size_t header_count;
    /* A client is an IPv4 address or an IPv6 /64. Its key is that as a number, and so is the same
     * on every node. */
    char client[HTTP_CLIENT_SIZE];
    uint64_t client_key;
    buffer body;
    int64_t arrived_microseconds; /* on clock_steady_microseconds() */
    struct in6_addr address;      /* the client's, unless it is HTTP_FORWARDED_BY_STRANGER */
    enum { HTTP_DIRECT, HTTP_FORWARDED, HTTP_FORWARDED_BY_STRANGER } way;
} http_request;

typedef struct http_reply {
    int status;
    const char *content_type;
    const char *body;
    size_t length;
    bool owns_body;
    bool is_gzipped;
    http_field headers[HTTP_MOST_HEADERS]; /* it owns the values */
    size_t header_count;
} http_reply;

/* What a handler has asked for. */
typedef enum http_next { HTTP_REPLY, HTTP_RERUN, HTTP_HOLD, HTTP_DEFER } http_next;

typedef struct http_exchange http_exchange;

/* The last step of a handler that has deferred its reply. It runs on a network loop, so it takes
 * microseconds. True sends the reply, which it may replace; false runs the handler again. */
typedef bool http_sequel(http_exchange *exchange, void *context);

struct http_exchange {
    http_request request;
    http_reply reply;

    /* Set by the application's `route`, as soon as the headers are in. */
    const void *route;
    work_sort work;         /* from then on, where the handler is running */
    size_t most_body_bytes; /* 0 for the usual limit */
    /* Exempt from the rate limit. With WORK_MOVES this marks a probe of health, which gets a
     * crew of its own, so that it never waits behind them. */
    bool unmetered;

    bool may_hold;  /* false once the client has left or the server is stopping */
    bool may_defer; /* only with WORK_MOVES, and only once */

    /* Set through the functions below. */
    bool chosen_by_accept;
    http_next next;
    uint64_t topic;
    int64_t held_until;
    http_sequel *sequel;
    void *sequel_context;
};

/* Reading the request's headers (headers.c). */

/* The first header of that name, or NULL. It may end in white space. */
const char *http_header(const http_request *request, const char *name);

/* Whether If-None-Match is `*` or lists this quoted tag. A `W/` on either makes no difference. */
bool http_has_tag(const http_request *request, const char *tag);

/* The index of the media type that Accept gives the most weight, or of those the one that it
 * names first. 0 if it allows none of them. The reply will say that it varies with Accept. */
size_t http_choose_type(http_exchange *exchange, const char *const *types, size_t count);

bool http_accepts_gzip(const http_request *request);

/* Whether Content-Encoding names a kind of compression. */
bool http_is_compressed(const http_request *request);

/* Replying. */

/* Sets the reply, taking the text in `body`. `content_type` is static. */
void http_send(http_exchange *exchange, int status, const char *content_type, buffer *body);

/* The same for bytes that outlive the server. */
void http_send_static(http_exchange *exchange, const char *content_type, const char *body,
                      size_t length);

void http_send_json(http_exchange *exchange, int status, const json_t *json);

/* Replies 304, with that ETag. */
void http_send_not_modified(http_exchange *exchange, const char *tag);

/* Replaces any reply so far with the problem, and clears the problem. */
void http_send_problem(http_exchange *exchange, problem *problem);

/* `name` is static, and `value`, which is copied, holds no text from a client. A reply that is
 * given no Cache-Control is `no-store`. */
void http_add_header(http_exchange *exchange, const char *name, const char *value);

/* The value of a header that was added, or NULL. */
const char *http_reply_header(const http_reply *reply, const char *name);

void http_reply_clear(http_reply *reply);

/* Compression (gzip.c). The server sees to it for any reply of HTTP_LEAST_GZIPPED bytes or more. */

enum { HTTP_LEAST_GZIPPED = 1024 };

/* The bytes in gzip's format, for the caller to free. */
buffer http_gzip(const char *bytes, size_t length);

/* Follows http_send_static() with the same body from http_gzip(), which outlives the server too.
 * It is sent instead if the client allows. */
void http_offer_gzipped(http_exchange *exchange, const char *body, size_t length);

/* Whether the reply is yet to be compressed, and doing so. */
bool http_needs_gzip(const http_exchange *exchange);
void http_gzip_reply(http_reply *reply);

/* Replying later. When one of these is true, the handler returns having changed nothing, and will
 * be run again from its start. Meanwhile the request takes no thread. */

/* Asks to be run as other work. False if the present sort is as fit for long work, in the order
 * loop, moves, bulk, compute. */
bool http_rerun_in(http_exchange *exchange, work_sort work);

/* Asks to be run again when http_wake() names `topic`, or has done so since the handler started;
 * when clock_steady() reaches `until`; or when `may_hold` becomes false. False, and the handler
 * must reply, if one of the last two is so already. If the handler has set a reply as well, only a
 * wake runs it again, and otherwise that reply is sent. */
bool http_hold(http_exchange *exchange, const char *topic, int64_t until);

/* The time on clock_steady() at which the request is that old. */
int64_t http_after_arrival(const http_exchange *exchange, int64_t milliseconds);

uint64_t http_topic_hash(const char *topic);

/* Replying once another thread has done something, such as a commit, without waiting for it. The
 * request still counts as one of its crew's busy threads, but a few real ones then serve many
 * requests, and stay in the processor's cache. */

/* Holds back the reply until http_resume(), which any thread may call, and the sequel after it. */
void http_defer(http_exchange *exchange, http_sequel *sequel, void *context);
void http_resume(http_exchange *exchange);
