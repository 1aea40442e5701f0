/* How a connection, or a large body or reply, gives way to another client's. shares.c chooses
 * which. A request whose handler has begun is never the one, unless its client is slow to read the
 * reply. */
#include "http/internal.h"

/* Ends a request before its handler runs, and frees its body. False if it is too late for that. */
static bool refuse_unhandled(request *request, const char *reason) {
    if (request->stage == READING_BODY) {
        refuse_as_busy(&request->exchange, reason);
    } else if (request->stage != SUSPENDED || !dispatch_withdraw(request, reason)) {
        return false;
    }
    buffer_free(&request->exchange.request.body);
    return true;
}

static bool give_up_connection(claim *place) {
    connection *connection = OWNER_OF(place, struct connection, place);
    request *request = connection->request;
    if (request && request->stage != READING_HEADERS && request->stage != SENDING &&
        !refuse_unhandled(request, "Too many connections are open.")) {
        return false;
    }
    connection_cut(connection);
    return true;
}

static bool give_up_buffer(claim *space) {
    request *request = OWNER_OF(space, struct request, buffer_space);
    if (request->stage != SENDING) {
        return refuse_unhandled(request, "Too many large requests are arriving at once.");
    }
    connection_cut(request->connection);
    return true;
}

void room_init(http_server *server, size_t connection_count) {
    server->connections = (shares){connection_count, give_up_connection};
    server->buffers = (shares){(size_t)buffered_bytes.value, give_up_buffer};
}

void room_free(http_server *server) {
    shares_free(&server->connections);
    shares_free(&server->buffers);
}

bool room_for_bytes(request *request, size_t bytes) {
    return shares_take(&request->server->buffers, &request->buffer_space,
                       request->exchange.request.client_key, bytes > LARGE_BYTES ? bytes : 0);
}
