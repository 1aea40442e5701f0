/* openapi.json describes the service and what the games share. Each game's file is an OpenAPI
 * document too, which refers to the others by file name. */
#include "api/document.h"

#include <string.h>
#include <strings.h>

#include "api/modules.h"
#include "base/json.h"
#include "base/schema.h"
#include "common/embedded.h"

extern const embedded_file schema_files[];

/* Turns "openapi.json#/components/..." into "#/components/...". */
static void make_references_local(json_t *value) {
    const char *name;
    size_t index;
    json_t *member;
    json_object_foreach(value, name, member) {
        const char *text = json_string_value(member);
        const char *fragment = text && strcmp(name, "$ref") == 0 ? strchr(text, '#') : NULL;
        if (fragment) {
            json_string_set(member, fragment);
        }
        make_references_local(member);
    }
    json_array_foreach(value, index, member) {
        make_references_local(member);
    }
}

static json_t *load_file(const embedded_file *file, problem *problem) {
    json_t *part = json_read(file->start, embedded_size(file), problem);
    if (!part) {
        problem_set(problem, 500, "internal_error", "schemas/%s: %.700s", file->name,
                    problem->detail);
    }
    make_references_local(part);
    return part;
}

static bool add_members(json_t *whole, json_t *part, const char *section, problem *problem) {
    if (!json_object_get(whole, section)) {
        json_object_set_new(whole, section, json_object());
    }
    json_t *members = json_object_get(whole, section);
    const char *name;
    json_t *member;
    json_object_foreach(json_object_get(part, section), name, member) {
        if (json_object_get(members, name)) {
            return refuse(problem, 500, "internal_error", "schemas/ defines `%s` twice.", name);
        }
        json_object_set(members, name, member);
    }
    return true;
}

static bool join(json_t *whole, json_t *part, problem *problem) {
    json_t *components = json_object_get(part, "components");
    const char *section;
    json_t *unused;
    json_object_foreach(components, section, unused) {
        if (!add_members(json_object_get(whole, "components"), components, section, problem)) {
            return false;
        }
    }
    json_array_extend(json_object_get(whole, "tags"), json_object_get(part, "tags"));
    return add_members(whole, part, "paths", problem);
}

static json_t *reference(const char *path) {
    return json_pack("{ss+}", "$ref", "#/components/", path);
}

/* The member of that name, which is first set to `empty` if there is none. */
static json_t *member_or(json_t *object, const char *name, json_t *empty) {
    json_object_update_missing_new(object, json_pack("{so}", name, empty));
    return json_object_get(object, name);
}

static void add_parameter(json_t *operation, const char *path) {
    json_array_append_new(member_or(operation, "parameters", json_array()), reference(path));
}

/* Describes what the route table gives a route, so that no file has to repeat it. */
static bool add_traits(void *context, const api_route *route) {
    json_t *document = context;
    json_t *operation = (json_t *)document_operation(document, route->method, route->path);
    json_t *responses = json_object_get(operation, "responses");
    if (route->needs_key) {
        member_or(operation, "security", json_pack("[{s[]}]", "token"));
    } else if (route->kind || route->takes_key) {
        member_or(operation, "security", json_pack("[{} {s[]}]", "token"));
    }
    if (route->creates) {
        add_parameter(operation, "parameters/IdempotencyKey");
    }
    if (route->tagged) {
        json_t *success = (json_t *)schema_resolve(document, json_object_get(responses, "200"));
        json_object_set_new(member_or(success, "headers", json_object()), "ETag",
                            reference("headers/ETag"));
        json_object_set_new(responses, "304", reference("responses/NotModified"));
        add_parameter(operation, "parameters/IfNoneMatch");
    }
    if (route->watched) {
        add_parameter(operation, "parameters/Wait");
    }
    return true;
}

/* The words that name a kind of session or of contest, and a contest's options, are whatever the
 * games have. */
static void list_kinds(json_t *document) {
    json_t *sessions =
        member_or((json_t *)document_schema(document, "SessionKind"), "enum", json_array());
    json_t *contests =
        member_or((json_t *)document_schema(document, "ContestKind"), "enum", json_array());
    json_t *options =
        member_or((json_t *)document_schema(document, "ContestPuzzle"), "anyOf", json_array());
    for (const api_module *const *module = api_modules; *module; module++) {
        for (const api_kind *const *kind = (*module)->kinds; kind && *kind; kind++) {
            json_array_append_new(sessions, json_string((*kind)->kind->name));
        }
        for (const api_puzzle *puzzle = (*module)->puzzles; puzzle && puzzle->name; puzzle++) {
            json_array_append_new(contests, json_string(puzzle->name));
            json_array_append_new(options, json_pack("{ss+}", "$ref", "#/components/schemas/",
                                                     puzzle->options_schema));
        }
    }
}

json_t *document_load(problem *problem) {
    const embedded_file *root = embedded_find(schema_files, "openapi.json");
    json_t *whole = load_file(root, problem);
    for (const embedded_file *file = schema_files; whole && file->name; file++) {
        json_t *part = file == root ? json_object() : load_file(file, problem);
        if (!part || !join(whole, part, problem)) {
            json_decref(whole);
            whole = NULL;
        }
        json_decref(part);
    }
    json_object_set_new(json_object_get(whole, "info"), "version", json_string(PARLOR_VERSION));
    api_list_routes(add_traits, whole);
    list_kinds(whole);
    return whole;
}

const json_t *document_schema(const json_t *document, const char *name) {
    return json_object_get(json_object_get(json_object_get(document, "components"), "schemas"),
                           name);
}

const json_t *document_operation(const json_t *document, const char *method, const char *path) {
    const char *name;
    json_t *operation;
    json_object_foreach(json_object_get(json_object_get(document, "paths"), path), name,
                        operation) {
        if (strcasecmp(name, method) == 0) {
            return operation;
        }
    }
    return NULL;
}

json_t *document_body_schema(const json_t *document, const json_t *operation) {
    const json_t *body = schema_resolve(document, json_object_get(operation, "requestBody"));
    const json_t *content = json_object_get(body, "content");
    return schema_filled_in(
        document, json_object_get(json_object_get(content, "application/json"), "schema"));
}

json_t *document_query_schema(const json_t *document, const json_t *operation) {
    json_t *properties = json_object();
    json_t *required = json_array();
    size_t index;
    json_t *listed;
    json_array_foreach(json_object_get(operation, "parameters"), index, listed) {
        const json_t *parameter = schema_resolve(document, listed);
        const char *name = json_text_or(parameter, "name", "");
        if (json_text_is(parameter, "in", "query")) {
            json_object_set_new(properties, name,
                                schema_filled_in(document, json_object_get(parameter, "schema")));
            if (json_boolean_or(parameter, "required", false)) {
                json_array_append_new(required, json_string(name));
            }
        }
    }
    return json_pack("{ss so so sb}", "type", "object", "properties", properties, "required",
                     required, "additionalProperties", false);
}
