#include "api/router.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/document.h"
#include "api/modules.h"
#include "base/memory.h"
#include "base/schema.h"
#include "common/spelling.h"

#define ID_MARK "{id}"

typedef struct assembly {
    router *router;
    const json_t *document;
    problem *problem;
} assembly;

/* One allocation, which holds the path too. */
static api_route *copy_route(const api_route *route) {
    size_t path_size = strlen(route->path) + 1;
    api_route *copy = allocate(sizeof *copy + path_size);
    *copy = *route;
    copy->path = memcpy(copy + 1, route->path, path_size);
    return copy;
}

static bool add_endpoint(void *context, const api_route *route) {
    const assembly *assembly = context;
    router *router = assembly->router;
    const json_t *document = assembly->document;
    problem *problem = assembly->problem;
    const json_t *operation = document_operation(document, route->method, route->path);
    if (!operation) {
        return refuse(problem, 500, "internal_error", "schemas/ lacks the route %s %s.",
                      route->method, route->path);
    }
    router->endpoints =
        must_have(reallocarray(router->endpoints, router->count + 1, sizeof *router->endpoints));
    endpoint *added = &router->endpoints[router->count++];
    *added = (endpoint){copy_route(route), document_body_schema(document, operation),
                        document_query_schema(document, operation)};
    added->has_formats =
        json_object_get(json_object_get(added->query_schema, "properties"), "format");
    added->tool = json_object_get(operation, "x-tool");
    added->last_letter = route->path[strlen(route->path) - 1];
    return schema_is_supported(added->query_schema, problem) &&
           (!added->body_schema || schema_is_supported(added->body_schema, problem));
}

static bool serves(const router *router, const char *method, const char *path) {
    for (size_t i = 0; i < router->count; i++) {
        const api_route *route = router->endpoints[i].route;
        if (strcasecmp(route->method, method) == 0 && strcmp(route->path, path) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_all_served(const router *router, const json_t *document, problem *problem) {
    const char *path;
    json_t *item;
    json_object_foreach(json_object_get(document, "paths"), path, item) {
        const char *method;
        json_t *unused;
        json_object_foreach(item, method, unused) {
            if (!serves(router, method, path)) {
                return refuse(problem, 500, "internal_error",
                              "schemas/ has %s %s, which no route serves.", method, path);
            }
        }
    }
    return true;
}

bool router_init(router *router, const json_t *document, problem *problem) {
    return api_list_routes(add_endpoint, &(assembly){router, document, problem}) &&
           check_all_served(router, document, problem);
}

void router_clear(router *router) {
    for (size_t i = 0; i < router->count; i++) {
        json_decref(router->endpoints[i].body_schema);
        json_decref(router->endpoints[i].query_schema);
        free(router->endpoints[i].route);
    }
    free(router->endpoints);
}

/* A slash at the end of the path makes no difference. */
static bool matches(const char *pattern, const char *path) {
    while (*pattern) {
        if (*pattern == '{' && *path && *path != '/') {
            pattern = strchr(pattern, '}') + 1;
            path = strchrnul(path, '/');
        } else if (*pattern++ != *path++) {
            return false;
        }
    }
    return !*path || strcmp(path, "/") == 0;
}

endpoint *router_find(const router *router, const char *method, const char *path) {
    method = strcmp(method, "HEAD") == 0 ? "GET" : method;
    size_t length = strlen(path);
    length -= length > 1 && path[length - 1] == '/';
    for (endpoint *each = router->endpoints; each < router->endpoints + router->count; each++) {
        bool ends_alike =
            each->last_letter == '}' || (length && each->last_letter == path[length - 1]);
        if (ends_alike && strcmp(each->route->method, method) == 0 &&
            matches(each->route->path, path)) {
            return each;
        }
    }
    return NULL;
}

bool router_read_id(const api_route *route, const char *path, char id[ID_SIZE]) {
    const char *mark = strstr(route->path, ID_MARK);
    const char *given = mark ? path + (mark - route->path) : "";
    return token_read_id(given, strcspn(given, "/"), id);
}

void router_read_part(const api_route *route, const char *path, char part[ID_SIZE]) {
    const char *mark = strrchr(route->path, '{');
    if (!mark || strncmp(mark, ID_MARK, strlen(ID_MARK)) == 0) {
        return;
    }
    for (const char *at = route->path; at < mark; at++) {
        path = *at == '/' ? strchr(path, '/') + 1 : path;
    }
    size_t length = strcspn(path, "/");
    memcpy(part, path, length < ID_SIZE ? length : 0);
}

/* The path as a route would have it, with {id} for an id. */
static void add_as_pattern(buffer *out, const char *path) {
    char id[ID_SIZE];
    for (size_t length; *path; path += length) {
        length = *path == '/' ? 1 : strcspn(path, "/");
        bool is_id = token_read_id(path, length, id);
        buffer_add_bytes(out, is_id ? ID_MARK : path, is_id ? strlen(ID_MARK) : length);
    }
}

void router_refuse(const router *router, http_exchange *exchange) {
    const char *path = exchange->request.path;
    buffer pattern = {0};
    add_as_pattern(&pattern, path);
    spelling search = {.typed = pattern.text, .length = pattern.length};
    buffer allowed = {0};
    for (endpoint *each = router->endpoints; each < router->endpoints + router->count; each++) {
        const char *method = each->route->method;
        spelling_offer_if_close(&search, each->route->path);
        if (matches(each->route->path, path)) {
            buffer_printf(&allowed, "%s, %s", method, strcmp(method, "GET") == 0 ? "HEAD, " : "");
        }
    }
    problem refusal = {0};
    if (allowed.text) {
        buffer_add(&allowed, "OPTIONS");
        problem_set(&refusal, 405, "method_not_allowed", "This path takes only %s.", allowed.text);
    } else if (spelling_is_close(&search)) {
        problem_set(&refusal, 404, "not_found", "There is no such path. The nearest is %s.",
                    search.nearest);
    } else {
        problem_set(&refusal, 404, "not_found",
                    "There is no such path. GET /v1/openapi.json lists them all.");
    }
    http_send_problem(exchange, &refusal);
    if (allowed.text) {
        http_add_header(exchange, "Allow", allowed.text);
    }
    buffer_free(&allowed);
    buffer_free(&pattern);
}
