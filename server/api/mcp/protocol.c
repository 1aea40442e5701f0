/* JSON-RPC, in two eras. Up to 2025-11-25 a client begins with `initialize`. From 2026-07-28 each
 * request names its revision, and repeats its method in headers. Nothing is kept between requests
 * in either. Any Origin is valid, as for the rest of the API, since a browser's call brings no
 * authority with it. */
#include "api/mcp/protocol.h"

#include <sodium.h>
#include <string.h>

#include "api/document.h"
#include "api/mcp/tools.h"
#include "api/state.h"
#include "base/clock.h"
#include "base/schema.h"
#include "common/utf8.h"
#include "core/query.h"

#define STATELESS_REVISION "2026-07-28"
#define HANDSHAKE_REVISION "2025-11-25"
#define EARLIER_REVISION "2025-06-18" /* which is the same for a server that has only tools */
#define META "io.modelcontextprotocol/"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    HEADER_MISMATCH = -32020,
    UNSUPPORTED_REVISION = -32022,
};

typedef struct message {
    api *api;
    http_exchange *exchange;
    json_t *address; /* the query */
    json_t *id;
    const char *method;
    const json_t *params;
    bool is_stateless;
} message;

static void respond(const message *message, int status, const char *field, json_t *value) {
    json_t *response = json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", message->id, field, value);
    buffer body = {0};
    json_print_to(&body, response);
    http_send(message->exchange, status, "application/json", &body);
    json_decref(response);
}

/* Is false. */
static bool fail(const message *message, int status, int code, const char *detail) {
    respond(message, status, "error",
            json_pack("{si so}", "code", code, "message", json_repaired_string(detail)));
    return false;
}

static json_t *server_info(void) {
    return json_pack("{ss ss ss}", "name", "parlor", "title", "Parlor", "version", PARLOR_VERSION);
}

static void succeed(const message *message, json_t *result, bool may_be_cached) {
    if (message->is_stateless) {
        json_object_update_new(result, json_pack("{ss s{so}}", "resultType", "complete", "_meta",
                                                 META "serverInfo", server_info()));
    }
    if (message->is_stateless && may_be_cached) {
        json_object_update_new(
            result, json_pack("{sI ss}", "ttlMs", (json_int_t)HOUR, "cacheScope", "public"));
    }
    respond(message, 200, "result", result);
}

static json_t *revisions(void) {
    return json_pack("[sss]", STATELESS_REVISION, HANDSHAKE_REVISION, EARLIER_REVISION);
}

/* A header may come in base64, between marks. */
static bool header_is(const message *message, const char *name, const char *expected) {
    static const char opening[] = "=?base64?";
    const char *value = http_header(&message->exchange->request, name);
    size_t length = value ? utf8_trim(&value) : 0;
    char decoded[128];
    if (length > strlen(opening) + 1 && strncmp(value, opening, strlen(opening)) == 0 &&
        sodium_base642bin((unsigned char *)decoded, sizeof decoded, value + strlen(opening),
                          length - strlen(opening) - strlen("?="), NULL, &length, NULL,
                          sodium_base64_VARIANT_ORIGINAL) == 0) {
        value = decoded;
    }
    return value && length == strlen(expected) && memcmp(value, expected, length) == 0;
}

static bool check_revision(message *message) {
    static const char header[] = "MCP-Protocol-Version";
    const json_t *meta = json_object_get(message->params, "_meta");
    const char *named = json_text_or(meta, META "protocolVersion", NULL);
    const char *asked = named ? named : http_header(&message->exchange->request, header);
    if (named && !header_is(message, header, named)) {
        return fail(message, 400, HEADER_MISMATCH,
                    "MCP-Protocol-Version must be the revision in `_meta`.");
    }
    if (!asked || header_is(message, header, HANDSHAKE_REVISION) ||
        header_is(message, header, EARLIER_REVISION) ||
        (!named && strcmp(message->method, "initialize") == 0)) {
        return true;
    }
    if (!header_is(message, header, STATELESS_REVISION)) {
        respond(message, 400, "error",
                json_pack("{si ss s{so so}}", "code", UNSUPPORTED_REVISION, "message",
                          "This revision of the protocol is not supported.", "data", "supported",
                          revisions(), "requested", json_repaired_string(asked)));
        return false;
    }
    message->is_stateless = true;
    if (!named || !json_is_object(json_object_get(meta, META "clientCapabilities"))) {
        return fail(message, 400, INVALID_PARAMS,
                    "`_meta` must have the protocol's version and the client's capabilities.");
    }
    return (header_is(message, "Mcp-Method", message->method) &&
            (strcmp(message->method, "tools/call") != 0 ||
             header_is(message, "Mcp-Name", json_text_or(message->params, "name", "")))) ||
           fail(message, 400, HEADER_MISMATCH,
                "Mcp-Method and Mcp-Name must be the body's method and tool.");
}

static void introduce(const message *message) {
    const json_t *operation = document_operation(message->api->document, "POST", MCP_PATH);
    json_t *result = json_pack("{s{s{}} sO}", "capabilities", "tools", "instructions",
                               json_object_get(operation, "x-instructions"));
    bool is_earlier = json_text_is(message->params, "protocolVersion", EARLIER_REVISION);
    json_object_update_new(result,
                           message->is_stateless
                               ? json_pack("{so}", "supportedVersions", revisions())
                               : json_pack("{ss so}", "protocolVersion",
                                           is_earlier ? EARLIER_REVISION : HANDSHAKE_REVISION,
                                           "serverInfo", server_info()));
    succeed(message, result, true);
}

static const endpoint *find_tool(const router *router, const char *name) {
    for (size_t i = 0; i < router->count; i++) {
        if (json_text_is(router->endpoints[i].tool, "name", name)) {
            return &router->endpoints[i];
        }
    }
    return NULL;
}

/* A tool is run by the crew that its route names, and so under the same fair shares. */
static void call_tool(const message *message) {
    http_exchange *exchange = message->exchange;
    const endpoint *tool =
        find_tool(&message->api->router, json_text_or(message->params, "name", ""));
    const json_t *arguments = json_object_get(message->params, "arguments");
    if (!tool) {
        fail(message, 200, INVALID_PARAMS,
             "There is no tool of this name. tools/list gives them all.");
    } else if (arguments && !json_is_object(arguments) && !json_is_null(arguments)) {
        fail(message, 200, INVALID_PARAMS, "`arguments` must be an object.");
    } else if (!http_rerun_in(exchange, tool->route->work)) {
        api_call call = {message->api, .caller = {exchange->request.client},
                         .is_hurried = exchange->work != WORK_COMPUTE};
        json_t *result = mcp_call_tool(&call, tool, arguments, message->address);
        if (result) {
            succeed(message, result, false);
        } else if (!call.problem.status || !http_rerun_in(exchange, WORK_COMPUTE)) {
            exchange->next = HTTP_RERUN;
        }
        api_call_clear(&call);
    }
}

static void answer(const message *message) {
    const char *method = message->method;
    if (strcmp(method, message->is_stateless ? "server/discover" : "initialize") == 0) {
        introduce(message);
    } else if (strcmp(method, "tools/list") == 0) {
        succeed(message, json_pack("{sO}", "tools", message->api->tools), true);
    } else if (strcmp(method, "tools/call") == 0) {
        call_tool(message);
    } else if (strcmp(method, "ping") == 0 && !message->is_stateless) {
        succeed(message, json_object(), false);
    } else {
        fail(message, message->is_stateless ? 404 : 200, METHOD_NOT_FOUND,
             "There is no such method. This server has only tools.");
    }
}

static void read_message(message *message, const json_t *body) {
    json_t *id = json_object_get(body, "id");
    message->id = json_is_string(id) || json_is_integer(id) ? id : NULL;
    message->method = json_text_or(body, "method", NULL);
    message->params = json_object_get(body, "params");
    if (!json_text_is(body, "jsonrpc", "2.0") || !message->method || id != message->id) {
        fail(message, 400, INVALID_REQUEST,
             "Send one JSON-RPC 2.0 request, with a `method` and an `id` that is text or a whole "
             "number.");
    } else if (!id) {
        message->exchange->reply.status = 202;
    } else if (check_revision(message)) {
        answer(message);
    }
}

void mcp_serve_exchange(api *api, const endpoint *endpoint, http_exchange *exchange) {
    const http_request *request = &exchange->request;
    problem fault = {0};
    message message = {api, exchange, query_read(request->query, endpoint->query_schema, &fault)};
    json_t *body = NULL;
    if (!message.address || !schema_check(endpoint->query_schema, message.address, &fault)) {
        problem_set(&fault, 400, "bad_request", "In the server's address: %.700s", fault.detail);
        fail(&message, 400, INVALID_REQUEST, fault.detail);
    } else if (!(body = json_read_metered(request->body.text ? request->body.text : "",
                                          request->body.length, &fault))) {
        fail(&message, 400, PARSE_ERROR, fault.detail);
    } else {
        read_message(&message, body);
    }
    json_decref(body);
    json_decref(message.address);
    problem_clear(&fault);
}
