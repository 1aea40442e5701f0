/* A request's way through libmicrohttpd, which calls request_continue() once with the headers, once
 * for each piece of the body, once at its end, and once more after a suspended connection resumes.
 * A reply before the end costs the connection, so only a body that is too large, or of doubtful
 * length, is refused that early. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "base/memory.h"
#include "http/internal.h"

/* A client that takes us for a proxy sends the whole URL, which HTTP obliges us to accept. */
static const char *skip_origin(const char *target) {
    const char *mark = *target == '/' ? NULL : strstr(target, "://");
    return mark ? mark + 3 + strcspn(mark + 3, "/?") : target;
}

void *request_begin(void *server, const char *target, struct MHD_Connection *handle) {
    target = skip_origin(target);
    size_t size = strlen(target) + 1;
    request *begun = allocate(sizeof *begun + size);
    begun->server = server;
    begun->handle = handle;
    begun->connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    connection_expect_transfer(begun->connection, 0);

    /* The target is kept as sent: libmicrohttpd's decoding loses %00 and the meaning of `+`. */
    memcpy(begun->target, target, size);
    char *query = strchrnul(begun->target, '?');
    begun->exchange.request.path = begun->target;
    begun->exchange.request.query = *query ? query + 1 : query;
    *query = '\0';
    return begun;
}

void request_refuse_as_busy(request *request, const char *reason) {
    problem busy = {0};
    problem_set(&busy, 503, "busy", "%s Try again in a moment.", reason);
    http_send_problem(&request->exchange, &busy);
}

/* A proxy in front might take the other reading, and hide a second request in the body. */
static void refuse_framing(request *request) {
    problem doubtful = {0};
    problem_set(&doubtful, 400, "bad_request",
                "The length of the body is in doubt. Send one Content-Length, or else "
                "`Transfer-Encoding: chunked`.");
    http_send_problem(&request->exchange, &doubtful);
    request->refused_early = true;
}

static void refuse_as_too_large(request *request) {
    problem large = {0};
    problem_set(&large, 413, "too_large", "The body is over the limit of %" PRId64 " bytes.",
                body_bytes.value);
    http_send_problem(&request->exchange, &large);
    request->refused_early = true;
}

bool request_hold(request *request, size_t bytes) {
    http_server *server = request->server;
    size_t others = server->held_bytes - request->held_bytes;
    size_t share = bytes > LARGE_BYTES ? bytes : 0;
    bool fits = !share || !others || others + share <= (size_t)buffered_bytes.value;
    request->held_bytes = fits ? share : 0;
    server->held_bytes = others + request->held_bytes;
    return fits;
}

typedef struct headers {
    http_request *request;
    const char *content_length;
    unsigned framings;         /* how many headers say where the body ends */
    const char *forwarded_for; /* the last such header */
} headers;

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind;
    headers *found = context;
    if (strcasecmp(name, "Authorization") == 0) {
        found->request->authorization = value;
    } else if (strcasecmp(name, "Accept") == 0) {
        found->request->accept = value;
    } else if (strcasecmp(name, "If-None-Match") == 0) {
        found->request->if_none_match = value;
    } else if (strcasecmp(name, "Content-Length") == 0) {
        found->content_length = value;
        found->framings++;
    } else if (strcasecmp(name, "Transfer-Encoding") == 0) {
        /* libmicrohttpd would read any other coding as a body that never ends. */
        found->framings += strcasecmp(value, "chunked") == 0 ? 1 : 2;
    } else if (strcasecmp(name, "X-Forwarded-For") == 0) {
        found->forwarded_for = value;
    }
    return MHD_YES;
}

static void answer_preflight(http_exchange *exchange) {
    exchange->reply.status = 204;
    http_add_header(exchange, "Access-Control-Allow-Methods", "GET, HEAD, POST, DELETE");
    http_add_header(exchange, "Access-Control-Allow-Headers", "Authorization, Content-Type, *");
    http_add_header(exchange, "Access-Control-Max-Age", "86400");
}

static void read_headers(request *request, const char *method) {
    http_server *server = request->server;
    const http_options *options = &server->options;
    http_exchange *exchange = &request->exchange;
    request->headers_read = true;
    server->requests_in_hand++;
    exchange->request.method = method;
    exchange->request.arrived_microseconds = clock_steady_microseconds();

    headers found = {&exchange->request};
    MHD_get_connection_values(request->handle, MHD_HEADER_KIND, note_header, &found);
    struct in6_addr client = request->connection->peer;
    if (found.forwarded_for &&
        address_is_within(&client, options->trusted_proxies, options->trusted_proxy_count)) {
        address_read_forwarded(found.forwarded_for, &client);
        address_name_client(&client, exchange->request.client);
    } else {
        memcpy(exchange->request.client, request->connection->peer_name, HTTP_CLIENT_SIZE);
    }
    options->application.route(options->application.context, exchange);

    if (found.content_length && strtoll(found.content_length, NULL, 10) > body_bytes.value) {
        refuse_as_too_large(request);
    } else if (found.framings > 1) {
        refuse_framing(request);
    } else if (strcmp(method, "OPTIONS") == 0) {
        answer_preflight(exchange);
    } else if (!exchange->unmetered &&
               !rate_limiter_admits(server->rate_limiter, exchange->request.client,
                                    exchange->request.arrived_microseconds)) {
        problem limited = {0};
        problem_set(&limited, 429, "rate_limited",
                    "A client may make %" PRId64 " requests a second. Wait a second, and go on "
                    "more slowly.",
                    rate_limit.value);
        http_send_problem(exchange, &limited);
    }
}

static void read_body(request *request, const char *piece, size_t size) {
    buffer *body = &request->exchange.request.body;
    request->received_bytes += size;
    if (request->received_bytes > (size_t)body_bytes.value) {
        refuse_as_too_large(request);
    } else if (request->exchange.reply.status) {
        return;
    } else if (request_hold(request, body->length + size)) {
        buffer_add_bytes(body, piece, size);
        must_have(body->failed ? NULL : body);
        return;
    } else {
        request_refuse_as_busy(request, "Too many large requests are arriving at once.");
    }
    buffer_free(body);
    request_hold(request, 0);
}

enum MHD_Result request_continue(void *server, struct MHD_Connection *handle, const char *path,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **context) {
    (void)server, (void)handle, (void)path, (void)version;
    request *request = *context;
    if (!request->headers_read) {
        read_headers(request, method);
        return request->refused_early ? reply_send(request) : MHD_YES;
    }
    if (*upload_size) {
        read_body(request, upload, *upload_size);
        *upload_size = 0;
        /* libmicrohttpd cannot reply before a body's end, which may never come. */
        return request->refused_early ? MHD_NO : MHD_YES;
    }
    return request->exchange.reply.status || dispatch(request) ? reply_send(request) : MHD_YES;
}

void request_end(void *server_context, struct MHD_Connection *handle, void **context,
                 enum MHD_RequestTerminationCode code) {
    (void)handle, (void)code;
    http_server *server = server_context;
    request *request = *context;
    if (!request) {
        return;
    }
    /* On resuming, libmicrohttpd drops a client that has closed its end, though it may still read.
     */
    if (!request->replied && (request->was_queued || request->refused_early)) {
        reply_as_last_word(request);
    }
    if (request->refused_early) {
        linger_add(&server->lingering, request->connection->socket, clock_steady());
    }
    connection_expect_request(request->connection);
    server->requests_in_hand -= request->headers_read;
    request_hold(request, 0);
    buffer_free(&request->exchange.request.body);
    http_reply_clear(&request->exchange.reply);
    free(request);
    *context = NULL;
}
