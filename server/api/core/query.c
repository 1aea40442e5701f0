#include "core/query.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "common/spelling.h"
#include "common/utf8.h"

/* One NAME=VALUE, decoded. Both are NULL if either is not text. */
typedef struct pair {
    char *name;
    char *value;
} pair;

/* A `%` that begins no escape stands for itself, as in `d%`. */
static char *decode(const char *at, const char *end, char plus) {
    char *text = allocate((size_t)(end - at) + 1);
    size_t length = 0;
    for (; at < end; at++) {
        if (*at == '%' && end - at > 2 && isxdigit((unsigned char)at[1]) &&
            isxdigit((unsigned char)at[2])) {
            text[length++] = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            text[length++] = (char)(*at == '+' ? plus : *at);
        }
    }
    if (strlen(text) != length || !utf8_is_valid(text)) {
        free(text);
        return NULL;
    }
    return text;
}

static void pair_free(pair *pair) {
    free(pair->name);
    free(pair->value);
    *pair = (struct pair){0};
}

/* Reads the next pair and moves `*query` past it. False at the end. */
static bool next_pair(const char **query, char plus, pair *pair) {
    const char *start = *query + strspn(*query, "&");
    const char *equals = start + strcspn(start, "=&");
    const char *end = *query = strchrnul(equals, '&');
    if (!*start) {
        return false;
    }
    pair->name = decode(start, equals, ' ');
    pair->value = decode(equals < end ? equals + 1 : end, end, plus);
    if (!pair->name || !pair->value) {
        pair_free(pair);
    }
    return true;
}

/* The value that text stands for under a schema. Text that fits none stays text, to be refused. */
static json_t *typed(const json_t *schema, const char *text) {
    const char *word = text;
    size_t length = utf8_trim(&word);
    if (json_text_is(schema, "type", "array")) {
        json_t *items = json_array();
        char *rest = copy_text(text);
        for (char *at = rest; at;) {
            const char *item = strsep(&at, ",");
            json_array_append_new(items, typed(json_object_get(schema, "items"), item));
        }
        free(rest);
        return items;
    }
    if (json_text_is(schema, "type", "boolean")) {
        bool yes = spelling_matches(word, length, "true") || spelling_matches(word, length, "1");
        bool no = spelling_matches(word, length, "false") || spelling_matches(word, length, "0");
        return yes || no ? json_boolean(yes) : json_string(text);
    }
    if (json_text_is(schema, "type", "integer") || json_text_is(schema, "type", "number")) {
        char *end;
        double number = strtod(word, &end);
        bool decimal = length && end == word + length && strspn(word, "+-.0123456789eE") == length;
        json_t *real = decimal ? json_real(number) : NULL;
        return real ? real : json_string(text);
    }
    return json_string(text);
}

static bool is_required(const json_t *schema, const char *name) {
    size_t index;
    json_t *required;
    json_array_foreach(json_object_get(schema, "required"), index, required) {
        if (strcmp(json_string_value(required), name) == 0) {
            return true;
        }
    }
    return false;
}

static bool add_pair(json_t *object, pair *pair, const json_t *schema, problem *problem) {
    char *name = pair->name;
    char *key = strchr(name, '[');
    const json_t *properties = json_object_get(schema, "properties");
    const json_t *property = json_object_getn(properties, name, strcspn(name, "["));
    bool absent = !*pair->value && !is_required(schema, name);
    if (key && name[strlen(name) - 1] == ']') {
        name[strlen(name) - 1] = '\0';
        *key++ = '\0';
        if (!json_object_get(object, name)) {
            json_object_set_new(object, name, json_object());
        }
        object = json_object_get(object, name);
        property = json_object_get(property, "additionalProperties");
        name = key;
    }
    json_t *value = absent ? json_null() : typed(property, pair->value);
    json_t *earlier = json_object_get(object, name);
    /* Generated clients send a list as name=1&name=2. */
    bool added = earlier ? json_array_extend(earlier, value) == 0
                         : json_object_set(object, name, value) == 0;
    json_decref(value);
    return added || refuse(problem, 400, "bad_request",
                           "The query gives `%.60s` twice. Give it once.", name);
}

json_t *query_read(const char *query, const json_t *schema, problem *problem) {
    json_t *object = json_object();
    bool sound = true;
    for (pair pair; sound && next_pair(&query, ' ', &pair); pair_free(&pair)) {
        sound = pair.name ? add_pair(object, &pair, schema, problem)
                          : refuse(problem, 400, "bad_request",
                                   "The query is not percent-encoded UTF-8 text. Write a percent "
                                   "sign as %%25.");
    }
    if (!sound) {
        json_decref(object);
        return NULL;
    }
    return object;
}

char *query_keeping_plus_signs(const char *query, const char *name) {
    for (pair pair; next_pair(&query, '+', &pair); pair_free(&pair)) {
        if (pair.name && strcmp(pair.name, name) == 0) {
            free(pair.name);
            return pair.value;
        }
    }
    return NULL;
}
