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
    call->bearer = json_text_or(arguments, "token", call->bearer);
    json_object_del(call->body, "id");
    json_object_del(call->body, "token");
    return token_read_id(id, length, call->id) ||
           refuse_field(&call->problem, "/id",
                        "Give the `id` that came when the game was started. It is 32 hex digits.");
}

static bool read_arguments(api_call *call, mcp_tool tool, const json_t *arguments,
                           const json_t *address) {
    const api_route *route = tool.endpoint->route;
    call->query = json_object();
    call->query_text = "";
    call->body = json_object();
    json_object_update(call->body, json_object_get(tool.mark, "defaults"));
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)arguments, name, value) {
        if (!json_is_null(value)) {
            json_object_set(call->body, name, value);
        }
    }
    size_t index;
    json_array_foreach(json_object_get(tool.mark, "hides"), index, value) {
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

/* Leaves in a view's lists only what that turn added. */
static void keep_turn(json_t *view, int64_t turn) {
    const char *name;
    json_t *list;
    json_object_foreach(view, name, list) {
        for (size_t i = json_array_size(list); i-- > 0;) {
            if (json_integer_or(json_array_get(list, i), "turn", turn) != turn) {
                json_array_remove(list, i);
            }
        }
    }
}

/* A kind that can be written as text is, and anything else is given as its JSON. */
static void write_for_model(api_call *call, const char *printed, buffer *out) {
    const api_route *route = call->route;
    if (!route->kind || !route->kind->write_text) {
        buffer_add(out, printed);
        return;
    }
    json_t *reply = json_loads(printed, 0, NULL);
    json_t *view = route->move ? api_view(call) : json_incref(reply);
    if (route->creates) {
        buffer_printf(out, "id: %s\ntoken: %s\n\n", json_text_or(reply, "id", ""),
                      json_text_or(reply, "token", ""));
    } else if (route->move) {
        keep_turn(view, json_integer_or(reply, "turn", 0));
    }
    if (view) {
        route->kind->write_text(view, out);
    } else {
        buffer_add(out, printed);
    }
    json_decref(view);
    json_decref(reply);
}

json_t *mcp_call_tool(api_call *call, mcp_tool tool, const json_t *arguments,
                      const json_t *address) {
    api_answer answer = read_arguments(call, tool, arguments, address)
                            ? api_await_answer(call, api_invoke(call, tool.endpoint))
                            : API_REFUSED;
    bool answered = answer.status;
    if (!answered && (!call->problem.status || call->problem.status == API_NOT_YET)) {
        return NULL;
    }
    buffer text = {0};
    char *printed = answered ? json_print(answer.json) : NULL;
    if (answered) {
        write_for_model(call, printed, &text);
    } else {
        buffer_printf(&text, "%s: %s", call->problem.code, call->problem.detail);
    }
    json_t *result = json_pack("{s[{ss so}] so* sb}", "content", "type", "text", "text",
                               json_repaired_string(must_have(text.text)), "structuredContent",
                               answered ? json_verbatim(printed) : NULL, "isError", !answered);
    api_answer_clear(&answer);
    free(printed);
    buffer_free(&text);
    return result;
}
