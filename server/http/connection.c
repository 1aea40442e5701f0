/* Timeouts. libmicrohttpd's own start again at every byte, so a client that drips one now and then
 * could stay for ever. These are deadlines for a whole request or a whole reply. A connection that
 * the server keeps waiting has none, and costs nothing here. */
#include <stdlib.h>
#include <sys/eventfd.h>

#include "base/clock.h"
#include "http/internal.h"

enum { SLOWEST_BYTES_A_MILLISECOND = 32 };

static void allow(connection *connection, int64_t seconds) {
    if (!connection->deadline) {
        LIST_INSERT_HEAD(&connection->server->timed, connection, link);
    }
    int64_t now = clock_steady();
    connection->deadline = now + (connection->is_cut ? 0 : seconds * SECOND);
    connection->check_at = now + SECOND;
}

void connection_expect_request(connection *connection) {
    allow(connection, idle_seconds.value);
}

void connection_expect_transfer(connection *connection, size_t bytes) {
    allow(connection, request_seconds.value);
    connection_allow_for(connection, bytes);
}

void connection_allow_for(connection *connection, size_t bytes) {
    connection->deadline += (int64_t)(bytes / SLOWEST_BYTES_A_MILLISECOND);
}

void connection_clear_deadline(connection *connection) {
    if (connection->deadline) {
        LIST_REMOVE(connection, link);
        connection->deadline = 0;
    }
}

void connection_free(connection *connection) {
    http_server *server = connection->server;
    pthread_mutex_lock(&server->lock);
    connection_clear_deadline(connection);
    shares_release(&server->connections, &connection->place);
    connection->loop->connection_count--;
    pthread_mutex_unlock(&server->lock);
    free(connection);
    if (server->sockets_left++ == 0) {
        eventfd_write(server->wake_up, 1);
    }
}

bool connection_is_hung_up(const connection *connection) {
    return poll(&(struct pollfd){connection->socket, POLLRDHUP}, 1, 0) > 0;
}

/* libmicrohttpd sees the socket end, and cleans up as for any client that left. */
void connection_cut(connection *connection) {
    const request *request = connection->request;
    bool owes_reply = request && request->stage != SENDING && !connection->is_cut;
    connection->is_cut = true;
    shutdown(connection->socket, owes_reply ? SHUT_RD : SHUT_RDWR);
}

/* libmicrohttpd misses the end of a stream that comes together with its last bytes. Shutting down
 * the receiving half loses nothing, and makes it read again. */
static void check_for_hang_up(connection *connection) {
    connection->check_at = INT64_MAX;
    if (connection_is_hung_up(connection)) {
        shutdown(connection->socket, SHUT_RD);
    }
}

void connections_cut_overdue(http_server *server, int64_t now, int64_t latest) {
    for (connection *each = LIST_FIRST(&server->timed); each; each = LIST_NEXT(each, link)) {
        each->deadline = each->deadline < latest ? each->deadline : latest;
        if (each->deadline <= now) {
            connection_cut(each);
        } else if (each->check_at <= now) {
            check_for_hang_up(each);
        }
    }
}
