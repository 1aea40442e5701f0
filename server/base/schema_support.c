/* Finding one's way in schemas, and the start-up check that none asks for more than is enforced. */
#include "base/schema.h"

#include <stdio.h>
#include <string.h>

#include "base/json.h"
#include "common/array.h"

/* Lists of keywords, with a space on either side of each. */
static const char annotations[] = " title description examples default ";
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

static const json_t *follow(const json_t *document, const char *at) {
    const json_t *target = *at++ == '#' ? document : NULL;
    while (target && *at++ == '/') {
        size_t length = strcspn(at, "/");
        target = json_object_getn(target, at, length);
        at += length;
    }
    return target;
}

const json_t *schema_resolve(const json_t *document, const json_t *schema) {
    for (const char *reference; (reference = json_text_or(schema, "$ref", NULL));) {
        schema = follow(document, reference);
    }
    return schema;
}

json_t *schema_filled_in(const json_t *document, const json_t *schema) {
    const char *name;
    size_t index;
    json_t *member;
    if (json_is_array(schema)) {
        json_t *items = json_array();
        json_array_foreach(schema, index, member) {
            json_array_append_new(items, schema_filled_in(document, member));
        }
        return items;
    }
    if (!json_is_object(schema)) {
        return json_deep_copy(schema);
    }
    const json_t *target = follow(document, json_text_or(schema, "$ref", ""));
    json_t *copy = target ? schema_filled_in(document, target) : json_object();
    json_object_foreach((json_t *)schema, name, member) {
        if (!target || strcmp(name, "$ref") != 0) {
            json_object_set_new(copy, name, schema_filled_in(document, member));
        }
    }
    return copy;
}

static bool refuse_schema(problem *problem, const char *fault, const char *name) {
    return refuse(problem, 500, "internal_error", "A request's schema %s `%s`.", fault, name);
}

bool schema_is_supported(const json_t *schema, problem *problem) {
    const char *reference = json_text_or(schema, "$ref", NULL);
    if (reference) {
        return refuse_schema(problem, "refers to the missing", reference);
    }
    const char *type = json_text_or(schema, "type", "");
    const char *keywords = keywords_enforced_for(type);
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
    json_object_foreach(json_object_get(schema, "properties"), name, member) {
        if (!schema_is_supported(member, problem)) {
            return false;
        }
    }
    const json_t *items = json_object_get(schema, "items");
    const json_t *others = json_object_get(schema, "additionalProperties");
    return (!items || schema_is_supported(items, problem)) &&
           (!json_is_object(others) || schema_is_supported(others, problem));
}
