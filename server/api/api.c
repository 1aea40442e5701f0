/* The API as an application of the HTTP server: starting it, and finding and logging each route. */
#include <stdlib.h>
#include <string.h>

#include "api/access_log.h"
#include "api/document.h"
#include "api/mcp/protocol.h"
#include "api/mcp/tools.h"
#include "api/over_http.h"
#include "api/state.h"
#include "api/web.h"
#include "base/clock.h"
#include "base/memory.h"
#include "common/heap.h"
#include "contest/contest.h"

static void route(void *context, http_exchange *exchange) {
    api *api = context;
    const endpoint *found =
        router_find(&api->router, exchange->request.method, exchange->request.path);
    exchange->route = found;
    exchange->work = found ? found->route->work : WORK_LOOP;
    if (found && found->route->body_bytes) {
        exchange->most_body_bytes = (size_t)found->route->body_bytes->value;
    }
    /* The page is counted, but not the dozens of small files that it loads. */
    exchange->unmetered = found ? found->route->unmetered : web_has(&exchange->request);
}

static void handle(void *context, http_exchange *exchange) {
    api *api = context;
    const endpoint *endpoint = exchange->route;
    size_t allocated = json_bytes_allocated();
    if (endpoint && endpoint->route->handler) {
        api_serve_exchange(api, endpoint, exchange);
    } else if (endpoint && strcmp(endpoint->route->path, MCP_PATH) == 0) {
        mcp_serve_exchange(api, endpoint, exchange);
    } else if (!web_serve(exchange)) {
        router_refuse(&api->router, exchange);
    }
    if (heap_is_much((double)(json_bytes_allocated() - allocated))) {
        heap_trim();
    }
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
    buffer *text = &api->document_text.plain;
    json_print_to(text, api->document);
    api->document_text.gzipped = http_gzip(text->text, text->length);
    api->tools = mcp_list_tools(api);
    api->shared_replies = shared_replies_new(api->server);
    api_list_kinds(api->kinds);
    api->host = host_start(&(host_options){options->store, api->kinds, wake_waiting, api,
                                           CONTEST_KIND, contest_may_show});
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
        shared_replies_free(api->shared_replies);
    }
    router_clear(&api->router);
    json_decref(api->document);
    json_decref(api->tools);
    buffer_free(&api->document_text.plain);
    buffer_free(&api->document_text.gzipped);
    free(api);
}
