/* From an HTTP exchange to a handler: find the route, check the request, call it, log it. */
#include <stdlib.h>
#include <string.h>

#include <parlor/random.h>

#include "api/access_log.h"
#include "api/document.h"
#include "api/state.h"
#include "api/web.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/schema.h"
#include "common/spelling.h"
#include "common/utf8.h"
#include "contest/contest.h"
#include "core/query.h"

static void route(void *context, http_exchange *exchange) {
    api *api = context;
    const endpoint *found =
        router_find(&api->router, exchange->request.method, exchange->request.path);
    exchange->route = found;
    exchange->lane = found ? found->route->lane : HTTP_LOOP;
    if (found && found->route->body_bytes) {
        exchange->most_body_bytes = (size_t)found->route->body_bytes->value;
    }
    /* The page is counted, but not the dozens of small files that it loads. */
    exchange->unmetered = found ? found->route->unmetered : web_has(&exchange->request);
}

static void read_bearer(const char *header, caller *caller) {
    size_t scheme = header ? strcspn(header, " \t") : 0;
    if (header && spelling_matches(header, scheme, "Bearer")) {
        const char *token = header + scheme;
        size_t length = utf8_trim(&token);
        char *trimmed = must_have(strndup(token, length));
        caller->has_bearer = length > 0;
        if (!token_id(trimmed, caller->id)) {
            *caller->id = '\0';
        }
        free(trimmed);
    }
}

/* A session's own token needs no look in the store. */
static bool identify_caller(api_call *call) {
    const api_route *route = call->route;
    caller *caller = &call->caller;
    caller->client = call->exchange->request.client;
    if (!route->kind && !route->takes_key && !route->needs_key) {
        return true;
    }
    read_bearer(call->exchange->request.authorization, caller);
    if (*caller->id && strcmp(caller->id, call->id) != 0 &&
        store_find_player(call->store, caller->id, &caller->player) == STORE_UNAVAILABLE) {
        return refuse_unavailable(&call->problem);
    }
    return !route->needs_key || caller_is_player(caller, "This call", &call->problem);
}

static bool read_id(api_call *call) {
    return !strchr(call->route->path, '{') ||
           router_read_id(call->route, call->exchange->request.path, call->id) ||
           refuse(&call->problem, 404, "not_found",
                  "There is no such session. An id is 32 hex digits: the `id` that came when the "
                  "session was created, not its `token`.");
}

static bool read_query(api_call *call, const json_t *schema) {
    const json_t *document = call->api->document;
    /* Links to the front page and probes of health gather parameters that mean nothing here. */
    bool in_api = strncmp(call->route->path, "/v1", strlen("/v1")) == 0;
    const char *query = in_api ? call->exchange->request.query : "";
    call->query = query_read(query, document, schema, &call->problem);
    if (call->query && !schema_check(document, schema, call->query, &call->problem)) {
        json_t *pointer = json_incref(json_object_get(call->problem.members, "pointer"));
        problem_set(&call->problem, 400, "bad_request", "In the query: %.700s",
                    call->problem.detail);
        problem_add(&call->problem, "pointer", pointer);
    }
    return !call->problem.status;
}

static bool read_body(api_call *call, const json_t *schema) {
    const buffer *body = &call->exchange->request.body;
    bool blank = !schema || !body->text || utf8_skip_space(body->text) == body->text + body->length;
    call->body = blank ? json_object() : json_read(body->text, body->length, &call->problem);
    return call->body &&
           (!schema || schema_check(call->api->document, schema, call->body, &call->problem));
}

/* A move's 404 and 401 come before any fault in its body, as mending that would not help. */
static void put_access_first(api_call *call) {
    problem denial = {0};
    if (call->route->kind && *call->id && !host_authorize(call->host, api_address(call), &denial)) {
        problem_clear(&call->problem);
        call->problem = denial;
    }
}

static bool read_request(api_call *call, const endpoint *endpoint) {
    if (!read_id(call) || !identify_caller(call) || !read_query(call, endpoint->query_schema)) {
        return false;
    }
    if (!read_body(call, endpoint->body_schema)) {
        put_access_first(call);
        return false;
    }
    return true;
}

static void handle(void *context, http_exchange *exchange) {
    api *api = context;
    const endpoint *endpoint = exchange->route;
    if (!endpoint) {
        if (!web_serve(exchange)) {
            router_refuse(&api->router, exchange);
        }
        return;
    }
    api_call call = {api, api->host, api->options.store, exchange, endpoint->route};
    if (!read_request(&call, endpoint) || !api_run_handler(&call)) {
        if (!call.problem.status) {
            problem_set(&call.problem, 500, "internal_error", "The reply could not be built.");
        }
        http_send_problem(exchange, &call.problem);
    }
    json_decref(call.query);
    json_decref(call.body);
}

static void finished(void *context, const http_exchange *exchange) {
    api *api = context;
    endpoint *endpoint = (struct endpoint *)exchange->route;
    int64_t microseconds = clock_steady_microseconds() - exchange->request.arrived_microseconds;
    metrics_observe(endpoint ? &endpoint->metrics : &api->other_metrics, exchange->reply.status,
                    microseconds);
    if (api->options.access_log) {
        access_log(exchange, endpoint ? endpoint->route : NULL, microseconds);
    }
}

static void wake_waiting(void *context, const char *id) {
    api *api = context;
    if (id) {
        http_wake(api->server, id);
    } else {
        http_wake_all(api->server);
    }
}

http_application api_application(api *api) {
    return (http_application){api, route, handle, finished};
}

api *api_open(const api_options *options, problem *problem) {
    api *api = allocate(sizeof *api);
    api->options = *options;
    api->document = document_load(problem);
    if (api->document && router_init(&api->router, api->document, problem)) {
        http_options http = {options->listen, options->trusted_proxies,
                             options->trusted_proxy_count, api_application(api)};
        api->server = http_open(&http, problem);
    }
    if (!api->server) {
        api_close(api);
        return NULL;
    }
    api->document_text = json_print(api->document);
    api->document_gzipped = http_gzip(api->document_text, strlen(api->document_text));
    api->kinds[0] = &contest_kind;
    api_list_kinds(api->kinds + 1);
    api->host = host_start(
        &(host_options){options->store, api->kinds, wake_waiting, api, contest_may_show});
    return api;
}

const char *api_url(const api *api) {
    return http_url(api->server);
}

void api_run(api *api, int stop_descriptor) {
    http_run(api->server, stop_descriptor);
}

void api_close(api *api) {
    if (api->server) {
        host_stop(api->host);
        http_close(api->server);
    }
    router_clear(&api->router);
    json_decref(api->document);
    free(api->document_text);
    buffer_free(&api->document_gzipped);
    free(api);
}
