/* Sending a reply. Its body stays the request's until intake_end(). */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "http/internal.h"

enum { MOST_PREFIX_BYTES = 256 };

/* The request headers that the reply depends on, or NULL. */
static const char *vary(const http_exchange *exchange) {
    const http_reply *reply = &exchange->reply;
    if (reply->is_gzipped || reply->length >= HTTP_LEAST_GZIPPED || reply->status == 304) {
        return exchange->chosen_by_accept ? "Accept, Accept-Encoding" : "Accept-Encoding";
    }
    return exchange->chosen_by_accept ? "Accept" : NULL;
}

static void add_header(struct MHD_Response *response, const char *name, const char *value) {
    if (value) {
        MHD_add_response_header(response, name, value);
    }
}

/* A cache would take a 304's `Content-Length: 0` for the length of what it holds, and some clients
 * wait for the body if it has the true one. */
#if MHD_VERSION >= 0x00097701
static struct MHD_Response *make_not_modified(void) {
    return MHD_create_response_empty(MHD_RF_HEAD_ONLY_RESPONSE);
}
#else
// NOLINTNEXTLINE(readability-non-const-parameter): libmicrohttpd's signature
static ssize_t read_nothing(void *context, uint64_t position, char *bytes, size_t most) {
    (void)context, (void)position, (void)bytes, (void)most;
    return MHD_CONTENT_READER_END_OF_STREAM;
}

/* This libmicrohttpd leaves the length out only if it then closes the connection. */
static struct MHD_Response *make_not_modified(void) {
    struct MHD_Response *response =
        must_have(MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1, read_nothing, NULL, NULL));
    MHD_set_response_options(response, MHD_RF_HTTP_1_0_COMPATIBLE_STRICT, MHD_RO_END);
    return response;
}
#endif

static struct MHD_Response *make_response(const http_exchange *exchange, bool is_last) {
    const http_reply *reply = &exchange->reply;
    struct MHD_Response *response = must_have(
        reply->status == 304 ? make_not_modified()
                             : MHD_create_response_from_buffer(reply->length, (void *)reply->body,
                                                               MHD_RESPMEM_PERSISTENT));
    add_header(response, "Content-Type", reply->content_type);
    add_header(response, "Content-Encoding", reply->is_gzipped ? "gzip" : NULL);
    add_header(response, "Vary", vary(exchange));
    add_header(response, "Cache-Control",
               http_reply_header(reply, "Cache-Control") ? NULL : "no-store");
    add_header(response, "X-Content-Type-Options", "nosniff");
    add_header(response, "Access-Control-Allow-Origin", "*");
    add_header(response, "Access-Control-Expose-Headers", "ETag, Location, Retry-After");
    for (size_t i = 0; i < reply->header_count; i++) {
        add_header(response, reply->headers[i].name, reply->headers[i].value);
    }
    add_header(response, "Connection", is_last ? "close" : NULL);
    return response;
}

/* The length of a prefix such as "/games/parlor/", less its last slash. 0 for anything else, since
 * the proxy may have passed on what a client wrote. */
static size_t prefix_length(const char *prefix) {
    size_t length = strspn(prefix, "/-._~%0123456789abcdefghijklmnopqrstuvwxyz"
                                   "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    bool is_path = *prefix == '/' && !prefix[length] && !strstr(prefix, "//");
    return is_path && length <= MOST_PREFIX_BYTES ? length - (prefix[length - 1] == '/') : 0;
}

static void prefix_location(http_reply *reply, const char *prefix) {
    for (http_field *each = reply->headers; each < reply->headers + reply->header_count; each++) {
        if (strcmp(each->name, "Location") == 0 && *each->value == '/') {
            buffer whole = {0};
            buffer_printf(&whole, "%.*s%s", (int)prefix_length(prefix), prefix, each->value);
            free((char *)each->value);
            each->value = must_have(buffer_take(&whole));
        }
    }
}

static void finish_reply(request *request) {
    const http_application *application = &request->server->options.application;
    if (request->prefix) {
        prefix_location(&request->exchange.reply, request->prefix);
    }
    application->finished(application->context, &request->exchange);
}

enum MHD_Result reply_send(request *request) {
    const http_reply *reply = &request->exchange.reply;
    buffer_free(&request->exchange.request.body);
    pthread_mutex_lock(&request->server->lock);
    /* A 201 always goes out: its token is given just once. */
    if (!room_for_bytes(request, reply->owns_body ? reply->length : 0) && reply->status != 201) {
        refuse_as_busy(&request->exchange, "Too many large replies are waiting to be read.");
    }
    request->stage = SENDING;
    connection_expect_transfer(request->connection, reply->length);
    pthread_mutex_unlock(&request->server->lock);

    finish_reply(request);
    struct MHD_Response *response = make_response(&request->exchange, request->server->stopping);
    enum MHD_Result queued = MHD_queue_response(request->handle, (unsigned)reply->status, response);
    MHD_destroy_response(response);
    return queued;
}

static enum MHD_Result print_header(void *out, enum MHD_ValueKind kind, const char *name,
                                    const char *value) {
    (void)kind;
    buffer_printf(out, "%s: %s\r\n", name, value);
    return MHD_YES;
}

void reply_on_socket(int socket, const http_exchange *exchange) {
    const http_reply *reply = &exchange->reply;
    buffer text = {0};
    buffer_printf(&text, "HTTP/1.1 %d %s\r\n", reply->status,
                  MHD_get_reason_phrase_for((unsigned)reply->status));
    struct MHD_Response *response = make_response(exchange, true);
    MHD_get_response_headers(response, print_header, &text);
    MHD_destroy_response(response);
    if (reply->body) {
        buffer_printf(&text, "Content-Length: %zu\r\n", reply->length);
    }
    buffer_add(&text, "\r\n");
    if (reply->body && reply->status != 304 && strcmp(exchange->request.method, "HEAD") != 0) {
        buffer_add_bytes(&text, reply->body, reply->length);
    }
    send(socket, text.text, text.length, MSG_DONTWAIT | MSG_NOSIGNAL);
    buffer_free(&text);
}

void reply_as_last_word(request *request) {
    finish_reply(request);
    reply_on_socket(request->connection->socket, &request->exchange);
}
