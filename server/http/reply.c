/* Sending a reply. Its body stays the request's until request_end(). */
#include <string.h>

#include "base/memory.h"
#include "http/internal.h"

static struct MHD_Response *make_response(const request *request, bool is_last) {
    const http_reply *reply = &request->exchange.reply;
    struct MHD_Response *response = must_have(MHD_create_response_from_buffer(
        reply->length, (void *)reply->body, MHD_RESPMEM_PERSISTENT));
    if (reply->content_type) {
        MHD_add_response_header(response, "Content-Type", reply->content_type);
    }
    if (reply->owns_body) {
        MHD_add_response_header(response, "Cache-Control", "no-store");
    }
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Access-Control-Allow-Origin", "*");
    MHD_add_response_header(response, "Access-Control-Expose-Headers", "Location, Retry-After");
    for (size_t i = 0; i < reply->header_count; i++) {
        MHD_add_response_header(response, reply->headers[i].name, reply->headers[i].value);
    }
    if (is_last) {
        MHD_add_response_header(response, "Connection", "close");
    }
    return response;
}

static void report_finished(request *request) {
    const http_application *application = &request->server->options.application;
    request->replied = true;
    application->finished(application->context, &request->exchange);
}

enum MHD_Result reply_send(request *request) {
    const http_reply *reply = &request->exchange.reply;
    buffer_free(&request->exchange.request.body);
    /* A 201 always goes out: its token is given just once. */
    if (!request_hold(request, reply->owns_body ? reply->length : 0) && reply->status != 201) {
        request_refuse_as_busy(request, "Too many large replies are waiting to be read.");
    }
    report_finished(request);
    connection_expect_transfer(request->connection, reply->length);

    struct MHD_Response *response =
        make_response(request, request->server->stopping || request->refused_early);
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

void reply_as_last_word(request *request) {
    const http_reply *reply = &request->exchange.reply;
    report_finished(request);
    buffer text = {0};
    buffer_printf(&text, "HTTP/1.1 %d %s\r\n", reply->status,
                  MHD_get_reason_phrase_for((unsigned)reply->status));
    struct MHD_Response *response = make_response(request, true);
    MHD_get_response_headers(response, print_header, &text);
    MHD_destroy_response(response);
    if (reply->body) {
        buffer_printf(&text, "Content-Length: %zu\r\n", reply->length);
    }
    buffer_add(&text, "\r\n");
    if (reply->body && strcmp(request->exchange.request.method, "HEAD") != 0) {
        buffer_add_bytes(&text, reply->body, reply->length);
    }
    send(request->connection->socket, text.text, text.length, MSG_DONTWAIT | MSG_NOSIGNAL);
    buffer_free(&text);
}
