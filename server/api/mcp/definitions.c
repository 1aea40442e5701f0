/* What a model is told of each tool, which is all taken from the OpenAPI document. */
#include <stdlib.h>
#include <string.h>

#include "api/document.h"
#include "api/mcp/tools.h"
#include "api/state.h"
#include "base/schema.h"

static void drop_formats(json_t *schema) {
    const char *name;
    size_t index;
    json_t *member;
    if (json_is_string(json_object_get(schema, "format"))) {
        json_object_del(schema, "format");
    }
    json_object_foreach(schema, name, member) {
        drop_formats(member);
    }
    json_array_foreach(schema, index, member) {
        drop_formats(member);
    }
}

/* A copy that needs no document. Some clients refuse a `format` that they do not know. */
static json_t *stand_alone(const json_t *document, const json_t *schema) {
    json_t *copy = schema_filled_in(document, schema);
    drop_formats(copy);
    return copy;
}

static void add_text_field(json_t *schema, const char *name, const char *description,
                           bool is_required) {
    json_object_set_new(json_object_get(schema, "properties"), name,
                        json_pack("{ss ss}", "type", "string", "description", description));
    if (is_required) {
        json_array_append_new(json_object_get(schema, "required"), json_string(name));
    }
}

static json_t *input_schema(const json_t *document, const endpoint *endpoint) {
    const api_route *route = endpoint->route;
    json_t *schema = json_pack("{ss s{} s[] sb}", "type", "object", "properties", "required",
                               "additionalProperties", false);
    json_object_update_new(schema, stand_alone(document, endpoint->body_schema));
    json_object_del(schema, "examples");
    json_t *fields = json_object_get(schema, "properties");
    size_t index;
    const char *name;
    json_t *value;
    json_array_foreach(json_object_get(endpoint->tool, "hides"), index, value) {
        json_object_del(fields, json_string_value(value));
    }
    json_object_foreach(json_object_get(endpoint->tool, "defaults"), name, value) {
        json_object_set(json_object_get(fields, name), "default", value);
    }
    if (strstr(route->path, "{id}")) {
        add_text_field(schema, "id", "The `id` that the game's start gave.", true);
        add_text_field(schema, "token", "The `token` that the game's start gave.",
                       route->move != NULL);
    }
    return schema;
}

static json_t *output_schema(const json_t *document, const json_t *operation,
                             const api_route *route) {
    const json_t *responses = json_object_get(operation, "responses");
    const json_t *success =
        schema_resolve(document, json_object_get(responses, route->creates ? "201" : "200"));
    const json_t *content =
        json_object_get(json_object_get(success, "content"), "application/json");
    json_t *schema = stand_alone(document, json_object_get(content, "schema"));
    json_object_set_new(schema, "type", json_string("object"));
    return schema;
}

static json_t *define_tool(const json_t *document, const endpoint *endpoint) {
    const api_route *route = endpoint->route;
    const json_t *operation = document_operation(document, route->method, route->path);
    return json_pack(
        "{sO sO sO so so s{sb sb sb}}", "name", json_object_get(endpoint->tool, "name"), "title",
        json_object_get(operation, "summary"), "description",
        json_object_get(operation, "description"), "inputSchema", input_schema(document, endpoint),
        "outputSchema", output_schema(document, operation, route), "annotations", "readOnlyHint",
        !route->creates && !route->move, "destructiveHint", false, "openWorldHint", false);
}

json_t *mcp_list_tools(const api *api) {
    json_t *tools = json_array();
    for (size_t i = 0; i < api->router.count; i++) {
        if (api->router.endpoints[i].tool) {
            json_array_append_new(tools, define_tool(api->document, &api->router.endpoints[i]));
        }
    }
    char *text = json_print(tools);
    json_t *printed = json_verbatim(text);
    free(text);
    json_decref(tools);
    return printed;
}
