/* A request's way through libmicrohttpd, which calls intake_continue() once with the headers, once
 * for each piece of the body, once at its end, and once more after a suspended connection resumes.
 * A reply before the end costs the connection, so only a request that is too large, or of doubtful
 * length, is refused that early. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "http/internal.h"

enum {
    /* What libmicrohttpd takes from a connection's memory to index a header or a parameter. */
    BYTES_PER_FIELD = 64,
    MOST_HEAD_BYTES = 29 * 1024,
    /* The rest is for the reply's headers, and for what it may have read of the next request. */
    MOST_HEAD_MEMORY = CONNECTION_BYTES - 3 * 1024,
};

static connection *take_offered(network_loop *loop, int socket) {
    connection *found = STAILQ_FIRST(&loop->offered);
    while (found->socket != socket) {
        found = STAILQ_NEXT(found, arrival);
    }
    STAILQ_REMOVE(&loop->offered, found, connection, arrival);
    return found;
}

void intake_connection(void *loop, struct MHD_Connection *handle, void **context,
                       enum MHD_ConnectionNotificationCode code) {
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = take_offered(
            loop, MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    } else {
        connection_free(*context);
    }
}

/* A client that takes us for a proxy sends the whole URL, which HTTP obliges us to accept. */
static const char *skip_origin(const char *target) {
    const char *mark = *target == '/' ? NULL : strstr(target, "://");
    return mark ? mark + 3 + strcspn(mark + 3, "/?") : target;
}

void *intake_begin(void *loop, const char *target, struct MHD_Connection *handle) {
    target = skip_origin(target);
    size_t size = strlen(target) + 1;
    request *begun = allocate(sizeof *begun + size);
    http_server *server = begun->server = ((network_loop *)loop)->server;
    begun->handle = handle;
    begun->connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    pthread_mutex_lock(&server->lock);
    begun->connection->request = begun;
    shares_set_spare(&server->connections, &begun->connection->place, false);
    connection_expect_transfer(begun->connection, 0);
    pthread_mutex_unlock(&server->lock);

    /* libmicrohttpd copies and indexes the first Cookie header, which can take many times its size.
     * The one that matters here is read from the headers, so it is given an empty one to find
     * first. Later versions look further. */
    MHD_set_connection_value(handle, MHD_HEADER_KIND, "Cookie", "");

    /* The target is kept as sent: libmicrohttpd's decoding loses %00 and the meaning of `+`. */
    memcpy(begun->target, target, size);
    char *query = strchrnul(begun->target, '?');
    begun->exchange.request.path = begun->target;
    begun->exchange.request.query = *query ? query + 1 : query;
    *query = '\0';
    return begun;
}

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind;
    http_request *request = context;
    request->headers[request->header_count++] = (http_field){name, value ? value : ""};
    return MHD_YES;
}

/* What the server itself needs of a request's headers. */
typedef struct summary {
    size_t memory;        /* that they take of the connection's */
    size_t cookie_memory; /* that it takes besides, if the cookies were indexed */
    uint64_t content_length;
    unsigned framings;         /* how many headers say where the body ends */
    const char *forwarded_for; /* the last such header */
    bool names_proxy;          /* in any of the usual ways */
} summary;

static summary collect_headers(http_request *request, struct MHD_Connection *handle) {
    size_t count = (size_t)MHD_get_connection_values(handle, MHD_HEADER_KIND, NULL, NULL);
    size_t others = (size_t)MHD_get_connection_values(handle, MHD_GET_ARGUMENT_KIND, NULL, NULL);
    size_t cookies = COOKIES_ARE_INDEXED
                         ? (size_t)MHD_get_connection_values(handle, MHD_COOKIE_KIND, NULL, NULL)
                         : 0;
    request->headers = must_have(malloc(count * sizeof *request->headers));
    MHD_get_connection_values(handle, MHD_HEADER_KIND, note_header, request);

    summary found = {
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size +
        (count + others) * BYTES_PER_FIELD};
    found.cookie_memory = cookies ? found.memory + cookies * BYTES_PER_FIELD : 0;
    for (const http_field *each = request->headers; each < request->headers + count; each++) {
        if (strcasecmp(each->name, "Authorization") == 0) {
            request->authorization = each->value;
        } else if (strcasecmp(each->name, "If-None-Match") == 0) {
            request->if_none_match = each->value;
        } else if (strcasecmp(each->name, "Content-Length") == 0) {
            found.content_length = strtoull(each->value, NULL, 10);
            found.framings++;
        } else if (strcasecmp(each->name, "Transfer-Encoding") == 0) {
            /* libmicrohttpd would read any other coding as a body that never ends. */
            found.framings += strcasecmp(each->value, "chunked") == 0 ? 1 : 2;
        } else if (strcasecmp(each->name, "X-Forwarded-For") == 0) {
            found.forwarded_for = each->value;
        }
        found.names_proxy |= strncasecmp(each->name, "X-Forwarded-", strlen("X-Forwarded-")) == 0 ||
                             strcasecmp(each->name, "Forwarded") == 0 ||
                             strcasecmp(each->name, "X-Real-IP") == 0 ||
                             strcasecmp(each->name, "Via") == 0;
    }
    return found;
}

static void note_untrusted_proxy(const connection *connection) {
    if (atomic_exchange(&connection->server->has_met_untrusted_proxy, true)) {
        return;
    }
    json_t *detail = json_sprintf(
        "This peer forwards requests, and all its clients share one rate limit. If it is "
        "your proxy, start the server with --trusted-proxy %s.",
        connection->peer_name);
    log_error("untrusted_proxy",
              json_pack("{ss so}", "peer", connection->peer_name, "detail", detail));
}

static void identify_client(request *request, const summary *found) {
    const char *forwarded_for = found->forwarded_for;
    const http_options *options = &request->server->options;
    connection *connection = request->connection;
    http_request *identified = &request->exchange.request;
    struct in6_addr address = connection->peer;
    bool trusted =
        address_is_within(&address, options->trusted_proxies, options->trusted_proxy_count);
    request->prefix = trusted ? http_header(identified, "X-Forwarded-Prefix") : NULL;
    if (trusted && forwarded_for) {
        address_read_forwarded(forwarded_for, &address);
        address_name_client(&address, identified->client);
    } else {
        memcpy(identified->client, connection->peer_name, HTTP_CLIENT_SIZE);
    }
    if (forwarded_for && !trusted) {
        note_untrusted_proxy(connection);
    }
    identified->address = address;
    identified->way = !found->names_proxy        ? HTTP_DIRECT
                      : trusted && forwarded_for ? HTTP_FORWARDED
                                                 : HTTP_FORWARDED_BY_STRANGER;
    identified->client_key = address_client_key(&address);
}

static bool body_fits(const http_exchange *exchange, uint64_t length, problem *problem) {
    return length <= exchange->most_body_bytes ||
           refuse(problem, 413, "too_large", "The body is over the limit of %zu bytes.",
                  exchange->most_body_bytes);
}

static bool can_be_read(const http_exchange *exchange, const summary *found, problem *problem) {
    if (found->memory > MOST_HEAD_BYTES ||
        found->memory + found->cookie_memory > MOST_HEAD_MEMORY) {
        return refuse(problem, 431, "too_large",
                      "The URL and headers, cookies included, are over the limit of %d bytes, "
                      "with %d more counted for each header and each parameter of the query.",
                      MOST_HEAD_BYTES, BYTES_PER_FIELD);
    }
    /* A proxy in front might take the other reading, and hide a second request in the body. */
    return body_fits(exchange, found->content_length, problem) &&
           (found->framings <= 1 ||
            refuse(problem, 400, "bad_request",
                   "The length of the body is in doubt. Send one Content-Length, or else "
                   "`Transfer-Encoding: chunked`."));
}

static bool is_within_rate(const request *request, problem *problem) {
    const http_request *asked = &request->exchange.request;
    return request->exchange.unmetered ||
           rate_limiter_admits(request->server->rate_limiter, asked->client_key,
                               asked->arrived_microseconds) ||
           refuse(problem, 429, "rate_limited",
                  "A client may make %" PRId64 " requests a second. Wait a second, and go on more "
                  "slowly.",
                  rate_limit.value);
}

/* The application has no route for OPTIONS, so it answers with the methods that the path has. */
static void answer_options(const http_application *application, http_exchange *exchange) {
    http_exchange trial = *exchange;
    application->handle(application->context, &trial);
    const char *allowed = http_reply_header(&trial.reply, "Allow");
    exchange->reply.status = 204;
    if (allowed) {
        http_add_header(exchange, "Allow", allowed);
    }
    http_add_header(exchange, "Access-Control-Allow-Methods", "GET, HEAD, POST, PATCH, DELETE");
    http_add_header(exchange, "Access-Control-Allow-Headers",
                    "Authorization, Content-Type, Idempotency-Key, If-None-Match, *");
    http_add_header(exchange, "Access-Control-Max-Age", "86400");
    http_reply_clear(&trial.reply);
}

static void read_headers(request *request, const char *method) {
    http_server *server = request->server;
    const http_application *application = &server->options.application;
    http_exchange *exchange = &request->exchange;
    request->connection->loop->requests_in_hand++;
    exchange->request.method = method;
    exchange->request.arrived_microseconds = clock_steady_microseconds();
    summary found = collect_headers(&exchange->request, request->handle);
    identify_client(request, &found);
    application->route(application->context, exchange);
    if (!exchange->most_body_bytes) {
        exchange->most_body_bytes = (size_t)body_bytes.value;
    }

    problem refusal = {0};
    if (!can_be_read(exchange, &found, &refusal)) {
        request->refused_early = true;
        http_send_problem(exchange, &refusal);
    } else if (strcmp(method, "OPTIONS") == 0) {
        answer_options(application, exchange);
    }

    pthread_mutex_lock(&server->lock);
    request->stage = READING_BODY;
    /* While a proxy's connection carries a client's request, it counts as that client's. */
    shares_transfer(&server->connections, &request->connection->place,
                    exchange->request.client_key);
    if (!exchange->reply.status && !is_within_rate(request, &refusal)) {
        http_send_problem(exchange, &refusal);
    }
    pthread_mutex_unlock(&server->lock);
}

static void refuse_compressed(http_exchange *exchange) {
    problem compressed = {0};
    problem_set(&compressed, 415, "unsupported_encoding",
                "The body is compressed, and this server reads only plain ones. Send it as it is, "
                "without Content-Encoding.");
    http_send_problem(exchange, &compressed);
    http_add_header(exchange, "Accept-Encoding", "identity");
}

/* Once a request is refused, the rest of its body is thrown away. */
static void read_body(request *request, const char *piece, size_t size) {
    http_exchange *exchange = &request->exchange;
    buffer *body = &exchange->request.body;
    request->received_bytes += size;
    connection_allow_for(request->connection, size);
    problem large = {0};
    if (!body_fits(exchange, request->received_bytes, &large)) {
        http_send_problem(exchange, &large);
        request->refused_early = true;
    } else if (exchange->reply.status) {
        return;
    } else if (!body->length && http_is_compressed(&exchange->request)) {
        refuse_compressed(exchange);
    } else if (room_for_bytes(request, body->length + size)) {
        buffer_add_bytes(body, piece, size);
        must_have(body->failed ? NULL : body);
        return;
    } else {
        refuse_as_busy(exchange, "Too many large requests are arriving at once.");
    }
    buffer_free(body);
    room_for_bytes(request, 0);
}

/* After MHD_NO the connection closes, and intake_end() sends the reply. That is the only way to
 * reply within a body, whose end may never come, or when the headers have left no room. */
enum MHD_Result intake_continue(void *loop, struct MHD_Connection *handle, const char *path,
                                const char *method, const char *version, const char *upload,
                                size_t *upload_size, void **context) {
    (void)loop, (void)handle, (void)path, (void)version;
    request *request = *context;
    if (request->connection->is_cut) {
        return MHD_NO;
    }
    if (request->stage == READING_HEADERS) {
        read_headers(request, method);
        return request->refused_early ? MHD_NO : MHD_YES;
    }
    pthread_mutex_lock(&request->server->lock);
    if (*upload_size) {
        read_body(request, upload, *upload_size);
        *upload_size = 0;
    } else {
        request->stage = ON_LOOP;
    }
    pthread_mutex_unlock(&request->server->lock);
    if (request->stage == ON_LOOP && (request->exchange.reply.status || dispatch(request))) {
        return reply_send(request);
    }
    return request->refused_early ? MHD_NO : MHD_YES;
}

void intake_end(void *loop_context, struct MHD_Connection *handle, void **context,
                enum MHD_RequestTerminationCode code) {
    (void)handle, (void)code;
    network_loop *loop = loop_context;
    http_server *server = loop->server;
    request *request = *context;
    if (!request) {
        return;
    }
    connection *connection = request->connection;
    pthread_mutex_lock(&server->lock);
    /* On resuming, libmicrohttpd also drops a client that has closed its end but may still read. */
    if (request->stage != SENDING && request->exchange.reply.status) {
        reply_as_last_word(request);
    }
    /* libmicrohttpd refuses by itself the headers that it cannot take. */
    bool unread = request->stage == READING_HEADERS;
    if ((request->refused_early || unread) && !connection->is_cut) {
        linger_add(&loop->lingering, connection->socket, connection->peer_key, clock_steady());
    }
    loop->requests_in_hand -= !unread;
    connection->request = NULL;
    shares_transfer(&server->connections, &connection->place, connection->peer_key);
    shares_set_spare(&server->connections, &connection->place, true);
    connection_expect_request(connection);
    room_for_bytes(request, 0);
    pthread_mutex_unlock(&server->lock);

    buffer_free(&request->exchange.request.body);
    free(request->exchange.request.headers);
    http_reply_clear(&request->exchange.reply);
    free(request);
    *context = NULL;
}
