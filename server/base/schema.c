/* Each check_ function returns the value to keep, which is a new reference only if it is not the
 * value given, or NULL once it has refused. */
#include "base/schema.h"

#include <math.h>
#include <string.h>

#include "base/json.h"
#include "common/spelling.h"
#include "common/utf8.h"

enum { LONGEST_ECHO = 60 };

/* Where a value is: a chain, on the stack, from it up to the request, whose place is NULL. */
typedef struct place {
    const struct place *parent;
    const char *name; /* NULL in an array */
    size_t index;
} place;

static json_t *check_value(problem *problem, const json_t *schema, json_t *value, const place *at);

/* Writes the way to a place twice: for a person, and with the escapes of a JSON pointer. */
static void add_way(buffer *plain, buffer *pointer, const place *at) {
    if (!at) {
        return;
    }
    add_way(plain, pointer, at->parent);
    if (!at->name) {
        buffer_printf(plain, "/%zu", at->index);
        buffer_printf(pointer, "/%zu", at->index);
        return;
    }
    buffer_printf(plain, "/%s", at->name);
    buffer_add_char(pointer, '/');
    for (const char *byte = at->name; *byte; byte++) {
        buffer_add(pointer, *byte == '~' ? "~0" : *byte == '/' ? "~1" : (char[]){*byte, '\0'});
    }
}

/* Refuses with "`FIELD` COMPLAINT.", and frees the complaint. */
static json_t *refuse_at(problem *problem, const place *at, buffer *complaint) {
    buffer plain = {0};
    buffer pointer = {0};
    add_way(&plain, &pointer, at);
    const char *words = complaint->text ? complaint->text : "is wrong";
    if (plain.text && pointer.text) {
        (void)refuse_field(problem, pointer.text, "`%.*s` %s.", LONGEST_ECHO, plain.text + 1,
                           words);
    } else {
        problem_set(problem, 400, "bad_request", "The request %s.", words);
    }
    buffer_free(&plain);
    buffer_free(&pointer);
    buffer_free(complaint);
    return NULL;
}

static void add_bound(buffer *out, const json_t *schema, const char *keyword, const char *words) {
    const json_t *bound = json_object_get(schema, keyword);
    if (bound) {
        buffer_add(out, words);
        json_print_to(out, bound);
    }
}

static void add_fields(buffer *out, const json_t *properties, const char *words) {
    const char *name;
    json_t *unused;
    json_object_foreach((json_t *)properties, name, unused) {
        buffer_printf(out, "%s%s", words, name);
        words = ", ";
    }
}

static void add_expectation(buffer *out, const json_t *schema) {
    const json_t *choices = json_object_get(schema, "enum");
    if (choices) {
        buffer_add(out, "one of ");
        json_print_to(out, choices);
    } else if (json_text_is(schema, "type", "object")) {
        buffer_add(out, "an object, in { }");
        add_bound(out, schema, "maxProperties", ", whose fields number at most ");
    } else if (json_text_is(schema, "type", "array")) {
        buffer_add(out, "a list, in [ ]");
        add_bound(out, schema, "minItems", ", of length at least ");
        add_bound(out, schema, "maxItems", ", of length at most ");
    } else if (json_text_is(schema, "type", "string")) {
        buffer_add(out, "text, in double quotes");
    } else if (json_text_is(schema, "type", "boolean")) {
        buffer_add(out, "true or false");
    } else {
        buffer_add(out, json_text_is(schema, "type", "integer") ? "a whole number" : "a number");
        add_bound(out, schema, "minimum", " from ");
        add_bound(out, schema, "exclusiveMinimum", " above ");
        add_bound(out, schema, "maximum", json_object_get(schema, "minimum") ? " to " : " up to ");
    }
}

/* Refuses with what the schema wants and what came instead. */
static json_t *refuse_value(problem *problem, const json_t *schema, const json_t *value,
                            const place *at) {
    buffer complaint = {0};
    buffer_add(&complaint, "must be ");
    add_expectation(&complaint, schema);
    buffer_add(&complaint, ", but is ");
    if (json_is_array(value)) {
        buffer_printf(&complaint, "a list of %zu", json_array_size(value));
    } else if (json_is_object(value)) {
        buffer_printf(&complaint, "an object of %zu fields", json_object_size(value));
    } else if (json_is_string(value)) {
        buffer_printf(&complaint, "the text \"%.*s\"", LONGEST_ECHO, json_string_value(value));
    } else {
        json_print_to(&complaint, value);
    }
    add_fields(&complaint, json_object_get(schema, "properties"), ". Its fields are: ");
    return refuse_at(problem, at, &complaint);
}

static json_t *refuse_unknown(problem *problem, const json_t *properties, const place *at) {
    spelling search = {.typed = at->name, .length = strlen(at->name)};
    const char *name;
    json_t *property;
    json_object_foreach((json_t *)properties, name, property) {
        spelling_offer(&search, name);
    }
    buffer complaint = {0};
    buffer_add(&complaint, "is not a field here");
    if (spelling_is_close(&search)) {
        buffer_printf(&complaint, ". The nearest is `%s`", search.nearest);
    }
    buffer_add(&complaint, search.nearest ? "" : ": this request takes none");
    add_fields(&complaint, properties, ". The fields are: ");
    return refuse_at(problem, at, &complaint);
}

static bool check_members(problem *problem, const json_t *schema, json_t *object, const place *at) {
    const json_t *properties = json_object_get(schema, "properties");
    const json_t *others = json_object_get(schema, "additionalProperties");
    const char *name;
    json_t *member;
    void *next;
    json_object_foreach_safe(object, next, name, member) {
        place inside = {at, name};
        const json_t *property = json_object_get(properties, name);
        if (!property && json_is_false(others)) {
            return refuse_unknown(problem, properties, &inside);
        }
        if (json_is_null(member)) {
            json_object_del(object, name);
            continue;
        }
        json_t *kept = check_value(problem, property ? property : others, member, &inside);
        if (!kept) {
            return false;
        }
        if (kept != member) {
            json_object_set_new(object, name, kept);
        }
    }
    return true;
}

static json_t *check_object(problem *problem, const json_t *schema, json_t *value,
                            const place *at) {
    if (!json_is_object(value) ||
        (int64_t)json_object_size(value) > json_integer_or(schema, "maxProperties", INT64_MAX)) {
        return refuse_value(problem, schema, value, at);
    }
    if (!check_members(problem, schema, value, at)) {
        return NULL;
    }
    const json_t *required = json_object_get(schema, "required");
    for (size_t i = 0; i < json_array_size(required); i++) {
        place missing = {at, json_string_value(json_array_get(required, i))};
        if (!json_object_get(value, missing.name)) {
            buffer complaint = {0};
            buffer_add(&complaint, "is missing, and is required");
            return refuse_at(problem, &missing, &complaint);
        }
    }
    return value;
}

static json_t *check_array(problem *problem, const json_t *schema, json_t *value, const place *at) {
    int64_t size = (int64_t)json_array_size(value);
    if (!json_is_array(value) || size < json_integer_or(schema, "minItems", 0) ||
        size > json_integer_or(schema, "maxItems", INT64_MAX)) {
        return refuse_value(problem, schema, value, at);
    }
    const json_t *items = json_object_get(schema, "items");
    place inside = {at};
    json_t *item;
    json_array_foreach(value, inside.index, item) {
        json_t *kept = check_value(problem, items, item, &inside);
        if (!kept) {
            return NULL;
        }
        if (kept != item) {
            json_array_set_new(value, inside.index, kept);
        }
    }
    return value;
}

static json_t *check_number(problem *problem, const json_t *schema, json_t *value, const place *at,
                            bool whole) {
    double number = json_number_value(value);
    bool needs_conversion = whole && json_is_real(value);
    if (!json_is_number(value) || number < json_number_or(schema, "minimum", -INFINITY) ||
        number <= json_number_or(schema, "exclusiveMinimum", -INFINITY) ||
        number > json_number_or(schema, "maximum", INFINITY) || (whole && !json_is_whole(value))) {
        return refuse_value(problem, schema, value, at);
    }
    return needs_conversion ? json_integer((json_int_t)number) : value;
}

static json_t *check_string(problem *problem, const json_t *schema, json_t *value,
                            const place *at) {
    const json_t *choices = json_object_get(schema, "enum");
    const char *typed = json_string_value(value);
    if (typed && !choices) {
        return value;
    }
    size_t length = typed ? utf8_trim(&typed) : 0;
    for (size_t i = 0; typed && i < json_array_size(choices); i++) {
        const char *word = json_string_value(json_array_get(choices, i));
        if (spelling_matches(typed, length, word)) {
            return json_string(word);
        }
    }
    return refuse_value(problem, schema, value, at);
}

static json_t *check_value(problem *problem, const json_t *schema, json_t *value, const place *at) {
    const char *type = json_text_or(schema, "type", "");
    if (strcmp(type, "integer") == 0 || strcmp(type, "number") == 0) {
        return check_number(problem, schema, value, at, type[0] == 'i');
    }
    if (!*type || json_object_get(schema, "format")) {
        return value;
    }
    if (strcmp(type, "object") == 0) {
        return check_object(problem, schema, value, at);
    }
    if (strcmp(type, "array") == 0) {
        return check_array(problem, schema, value, at);
    }
    if (strcmp(type, "string") == 0) {
        return check_string(problem, schema, value, at);
    }
    return json_is_boolean(value) ? value : refuse_value(problem, schema, value, at);
}

bool schema_check(const json_t *schema, json_t *object, problem *problem) {
    return check_object(problem, schema, object, NULL);
}
