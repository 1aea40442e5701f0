/* From a tool's arguments to a call of its route, and from the answer to what a model can read. */
#include <stdlib.h>
#include <string.h>

#include "api/invoke.h"
#include "api/mcp/tools.h"
#include "api/state.h"
#include "base/memory.h"
#include "common/utf8.h"

static bool read_session(api_call *call, const json_t *arguments) {
    const char *id = json_text_or(arguments, "id", "");
    size_t length = utf8_trim(&id);
    call->bearer = json_text_or(arguments, "token", NULL);
    json_object_del(call->body, "id");
    json_object_del(call->body, "token");
    return token_read_id(id, length, call->id) ||
           refuse_field(&call->problem, "/id",
                        "Give the `id` that came when the game was started. It is 32 hex digits.");
}

static bool read_arguments(api_call *call, const endpoint *endpoint, const json_t *arguments,
                           const json_t *address) {
    const api_route *route = endpoint->route;
    call->query = json_object();
    call->query_text = "";
    call->body = json_object();
    json_object_update(call->body, json_object_get(endpoint->tool, "defaults"));
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)arguments, name, value) {
        if (!json_is_null(value)) {
            json_object_set(call->body, name, value);
        }
    }
    size_t index;
    json_array_foreach(json_object_get(endpoint->tool, "hides"), index, value) {
        if (json_object_get(call->body, json_string_value(value))) {
            return refuse(&call->problem, 400, "bad_request",
                          "This tool takes no `%s`: the server chooses the secret. Leave it out.",
                          json_string_value(value));
        }
    }
    if (route->creates) {
        json_object_set(call->body, "seed", json_object_get(address, "seed"));
        call->idempotency_key = json_text_or(address, "once", NULL);
    }
    return !strstr(route->path, "{id}") || read_session(call, arguments);
}

/* A refusal has no `reply`. */
static json_t *tool_result(const char *text, json_t *reply) {
    return json_pack("{s[{ss so}] so* sb}", "content", "type", "text", "text",
                     json_repaired_string(text), "structuredContent", reply, "isError", !reply);
}

/* The game's view, with only what this move added to its lists. A move's reply comes printed. */
static json_t *view_of_move(api_call *call, const char *printed) {
    json_t *reply = json_loads(printed, 0, NULL);
    int64_t turn = json_integer_or(reply, "turn", 0);
    json_decref(reply);
    json_t *view = api_view(call);
    const char *name;
    json_t *list;
    json_object_foreach(view, name, list) {
        for (size_t i = json_array_size(list); i-- > 0;) {
            if (json_integer_or(json_array_get(list, i), "turn", turn) != turn) {
                json_array_remove(list, i);
            }
        }
    }
    return view;
}

/* A kind that can be written as text is, and anything else is given as its JSON. */
static json_t *success(api_call *call, json_t *reply) {
    const api_route *route = call->route;
    char *printed = json_print(reply);
    json_t *view = !route->kind || !route->kind->write_text ? NULL
                   : route->move                            ? view_of_move(call, printed)
                                                            : json_incref(reply);
    buffer text = {0};
    if (view && route->creates) {
        buffer_printf(&text, "id: %s\ntoken: %s\n\n", json_text_or(view, "id", ""),
                      json_text_or(view, "token", ""));
    }
    if (view) {
        route->kind->write_text(view, &text);
    }
    json_t *result = tool_result(view ? must_have(text.text) : printed, json_verbatim(printed));
    buffer_free(&text);
    json_decref(view);
    free(printed);
    return result;
}

/* A detail may speak of a header or a path, where a model has an argument or a tool. */
static json_t *refusal(const api_call *call) {
    const router *router = &call->api->router;
    buffer text = {0};
    buffer_printf(&text, "%s: %s", call->problem.code,
                  call->problem.status == 401
                      ? "Give the `token` that came when the game was started."
                      : call->problem.detail);
    for (const endpoint *each = router->endpoints; each < router->endpoints + router->count;
         each++) {
        if (each->tool && strstr(call->problem.detail, each->route->path)) {
            buffer_printf(&text, " Here %s is the tool %s.", each->route->path,
                          json_text_or(each->tool, "name", ""));
        }
    }
    json_t *result = tool_result(must_have(text.text), NULL);
    buffer_free(&text);
    return result;
}

json_t *mcp_call_tool(api_call *call, const endpoint *endpoint, const json_t *arguments,
                      const json_t *address) {
    api_answer answer = read_arguments(call, endpoint, arguments, address)
                            ? api_await_answer(call, api_invoke(call, endpoint))
                            : API_REFUSED;
    bool is_refused = call->problem.status && call->problem.status != API_NOT_YET;
    json_t *result = answer.status ? success(call, answer.json) : is_refused ? refusal(call) : NULL;
    api_answer_clear(&answer);
    return result;
}
