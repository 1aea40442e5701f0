/* Timeouts. libmicrohttpd's own start again at every byte, so a client that drips one now and then
 * could stay for ever. These are deadlines for a whole request or a whole reply. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "http/internal.h"

enum { SLOWEST_BYTES_A_SECOND = 32 * 1024 };

/* When no connection is left for a newcomer, an idle one is kept only this long. */
#define CROWDED_IDLE_TIME (2 * SECOND)

static void allow(connection *connection, int64_t seconds) {
    int64_t now = clock_steady();
    connection->deadline = now + seconds * SECOND;
    connection->check_at = now + SECOND;
}

void connection_expect_request(connection *connection) {
    connection->idle = true;
    allow(connection, idle_seconds.value);
}

void connection_expect_transfer(connection *connection, size_t bytes) {
    connection->idle = false;
    allow(connection, request_seconds.value + (int64_t)(bytes / SLOWEST_BYTES_A_SECOND));
}

bool connection_is_hung_up(const connection *connection) {
    return poll(&(struct pollfd){connection->socket, POLLRDHUP}, 1, 0) > 0;
}

void connection_notify(void *server_context, struct MHD_Connection *handle, void **context,
                       enum MHD_ConnectionNotificationCode code) {
    http_server *server = server_context;
    connection *client = *context;
    if (code == MHD_CONNECTION_NOTIFY_CLOSED) {
        LIST_REMOVE(client, link);
        server->connection_count--;
        free(client);
        return;
    }
    *context = client = allocate(sizeof *client);
    client->socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    client->peer = address_of_peer(
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
    address_name_client(&client->peer, client->peer_name);
    connection_expect_request(client);
    LIST_INSERT_HEAD(&server->connections, client, link);
    server->connection_count++;
}

/* libmicrohttpd misses the end of a stream that comes together with its last bytes. Shutting down
 * the receiving half loses nothing, and makes it read again. */
static void check_for_hang_up(connection *connection) {
    connection->check_at = INT64_MAX;
    if (connection_is_hung_up(connection)) {
        shutdown(connection->socket, SHUT_RD);
    }
}

void connections_cut_overdue(http_server *server, int64_t now) {
    bool crowded = server->connection_count >= server->most_connections;
    int64_t haste = crowded ? idle_seconds.value * SECOND - CROWDED_IDLE_TIME : 0;
    for (connection *each = LIST_FIRST(&server->connections); each; each = LIST_NEXT(each, link)) {
        if (each->deadline <= now + (each->idle ? haste : 0)) {
            /* libmicrohttpd sees the socket end, and cleans up as for any client that left. */
            shutdown(each->socket, SHUT_RDWR);
        } else if (each->check_at <= now) {
            check_for_hang_up(each);
        }
    }
}
