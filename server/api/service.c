/* The routes that describe the server itself. */
#include <parlor/random.h>

#include "api/mcp/protocol.h"
#include "api/state.h"

static limit json_depth = {"json_depth", JSON_MOST_DEPTH};

static api_answer show_service(api_call *call) {
    limit *limits[MOST_LIMITS];
    api_list_limits(limits);
    json_t *values = json_object();
    for (limit **each = limits; *each; each++) {
        json_object_set_new(values, (*each)->name, json_integer((*each)->value));
    }
    return api_json(json_pack("{ss ss ss sb so}", "name", "parlor", "version", PARLOR_VERSION,
                              "engine", parlor_engine_version(), "open_registration",
                              !call->api->options.closed_registration, "limits", values));
}

static api_answer show_document(api_call *call) {
    return (api_answer){200, .fixed = &call->api->document_text, .media_type = "application/json"};
}

static api_answer show_health(api_call *call) {
    (void)call;
    return api_json(json_pack("{ss}", "status", "ok"));
}

static api_answer show_readiness(api_call *call) {
    return store_ping(call->store) == STORE_OK ? show_health(call)
                                               : api_refusal(refuse_unavailable(&call->problem));
}

static const api_route routes[] = {
    {"GET", "/", NULL, WORK_LOOP}, /* one of the client's files */
    {"GET", "/v1", show_service, WORK_LOOP},
    {"GET", "/v1/openapi.json", show_document, WORK_LOOP},
    {"POST", MCP_PATH, NULL, WORK_MOVES},
    {"GET", "/healthz", show_health, WORK_LOOP, .unmetered = true},
    {"GET", "/readyz", show_readiness, WORK_MOVES, .unmetered = true},
    {"GET", "/metrics", metrics_show, WORK_LOOP},
    {0},
};

const api_module service_module = {NULL, routes, (limit *const[]){&reply_bytes, &json_depth, NULL}};
