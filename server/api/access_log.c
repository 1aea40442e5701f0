#include "api/access_log.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "api/router.h"
#include "base/log.h"
#include "common/array.h"

static const char *known_method(const char *method) {
    static const char *const methods[] = {"GET",     "POST", "DELETE", "HEAD",
                                          "OPTIONS", "PUT",  "PATCH"};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (strcmp(method, methods[i]) == 0) {
            return methods[i];
        }
    }
    return "other";
}

void access_log(const http_exchange *exchange, const api_route *route, int64_t microseconds) {
    char id[ID_SIZE] = "";
    bool has_id = route && router_read_id(route, exchange->request.path, id);
    char fields[384];
    snprintf(fields, sizeof fields,
             "\"client\":\"%s\",\"method\":\"%s\",\"route\":\"%s%s%s\",\"status\":%d,"
             "\"bytes\":%zu,\"microseconds\":%" PRId64,
             exchange->request.client, known_method(exchange->request.method),
             route ? route->path : "other", has_id ? "\",\"id\":\"" : "", id,
             exchange->reply.status, exchange->reply.length, microseconds);
    log_soon("request", fields);
}
