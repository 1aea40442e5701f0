/* Finding one's way in schemas, and the start-up check that none asks for more than is enforced. */
#include "base/schema.h"

#include <string.h>

#include "base/json.h"
#include "common/array.h"

static const char *const annotations[] = {"title", "description", "examples", "default", "$ref"};
static const char *const assertions[] = {
    "type",          "format",   "enum",     "minimum",  "exclusiveMinimum", "maximum",
    "items",         "minItems", "maxItems", "required", "properties",       "additionalProperties",
    "maxProperties",
};
static const char *const types[] = {"object", "array", "string", "integer", "number", "boolean"};

static bool is_among(const char *word, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(word, words[i]) == 0) {
            return true;
        }
    }
    return false;
}

const json_t *schema_resolve(const json_t *document, const json_t *schema) {
    for (const char *at; (at = json_text_or(schema, "$ref", NULL));) {
        schema = *at++ == '#' ? document : NULL;
        while (schema && *at++ == '/') {
            size_t length = strcspn(at, "/");
            schema = json_object_getn(schema, at, length);
            at += length;
        }
    }
    return schema;
}

static bool refuse_schema(problem *problem, const char *fault, const char *name) {
    return refuse(problem, 500, "internal_error", "A request's schema %s `%s`.", fault, name);
}

bool schema_is_supported(const json_t *document, const json_t *schema, problem *problem) {
    const char *reference = json_text_or(schema, "$ref", NULL);
    const char *name;
    json_t *member;
    json_object_foreach((json_t *)schema, name, member) {
        if (!is_among(name, annotations, COUNT_OF(annotations)) &&
            (reference || !is_among(name, assertions, COUNT_OF(assertions)))) {
            return refuse_schema(problem, "has a keyword that is not enforced there:", name);
        }
    }
    if (reference) {
        const json_t *target = schema_resolve(document, schema);
        return target ? schema_is_supported(document, target, problem)
                      : refuse_schema(problem, "refers to the missing", reference);
    }
    const char *type = json_text_or(schema, "type", "");
    if (!is_among(type, types, COUNT_OF(types))) {
        return refuse_schema(problem, "must have one plain type, but has", type);
    }
    json_object_foreach(json_object_get(schema, "properties"), name, member) {
        if (!schema_is_supported(document, member, problem)) {
            return false;
        }
    }
    const json_t *items = json_object_get(schema, "items");
    const json_t *others = json_object_get(schema, "additionalProperties");
    return (!items || schema_is_supported(document, items, problem)) &&
           (!json_is_object(others) || schema_is_supported(document, others, problem));
}
