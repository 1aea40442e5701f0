/* Finding one's way in schemas, and the start-up check that none asks for more than is enforced. */
#include "base/schema.h"

#include <stdio.h>
#include <string.h>

#include "base/json.h"
#include "common/array.h"

/* Lists of keywords, with a space on either side of each. */
static const char annotations[] = " title description examples default $ref ";
static const struct {
    const char *type;
    const char *keywords;
} enforced[] = {
    {"object", " type format properties additionalProperties required maxProperties "},
    {"array", " type format items minItems maxItems "},
    {"string", " type format enum "},
    {"integer", " type format minimum exclusiveMinimum maximum "},
    {"number", " type format minimum exclusiveMinimum maximum "},
    {"boolean", " type "},
};

static bool is_among(const char *word, const char *list) {
    char spaced[32];
    return snprintf(spaced, sizeof spaced, " %s ", word) < (int)sizeof spaced &&
           strstr(list, spaced);
}

/* NULL unless the type is a plain one. */
static const char *keywords_enforced_for(const char *type) {
    for (size_t i = 0; i < COUNT_OF(enforced); i++) {
        if (strcmp(type, enforced[i].type) == 0) {
            return enforced[i].keywords;
        }
    }
    return NULL;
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
    const char *type = json_text_or(schema, "type", "");
    const char *keywords = reference ? "" : keywords_enforced_for(type);
    if (!keywords) {
        return refuse_schema(problem, "must have one plain type, but has", type);
    }
    const char *name;
    json_t *member;
    json_object_foreach((json_t *)schema, name, member) {
        bool is_for_its_reader = strcmp(name, "anyOf") == 0 && json_object_get(schema, "format");
        if (!is_among(name, annotations) && !is_among(name, keywords) && !is_for_its_reader) {
            return refuse_schema(problem, "has a keyword that is not enforced there:", name);
        }
    }
    if (reference) {
        const json_t *target = schema_resolve(document, schema);
        return target ? schema_is_supported(document, target, problem)
                      : refuse_schema(problem, "refers to the missing", reference);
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
