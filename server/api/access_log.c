#include "api/access_log.h"

#include <string.h>

#include "api/router.h"
#include "base/log.h"
#include "base/memory.h"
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

/* No value here needs escaping. It is built by hand, as snprintf() took 4% of a small request. */
void access_log(const http_exchange *exchange, const api_route *route, int64_t microseconds) {
    buffer fields = {0};
    buffer_add(&fields, "\"client\":\"");
    buffer_add(&fields, exchange->request.client);
    buffer_add(&fields, "\",\"method\":\"");
    buffer_add(&fields, known_method(exchange->request.method));
    buffer_add(&fields, "\",\"route\":\"");
    buffer_add(&fields, route ? route->path : "other");
    char id[ID_SIZE];
    if (route && router_read_id(route, exchange->request.path, id)) {
        buffer_add(&fields, "\",\"id\":\"");
        buffer_add(&fields, id);
    }
    buffer_add(&fields, "\",\"status\":");
    buffer_add_integer(&fields, exchange->reply.status);
    buffer_add(&fields, ",\"bytes\":");
    buffer_add_integer(&fields, (int64_t)exchange->reply.length);
    buffer_add(&fields, ",\"microseconds\":");
    buffer_add_integer(&fields, microseconds);
    log_soon("request", must_have(fields.failed ? NULL : fields.text));
    buffer_free(&fields);
}
