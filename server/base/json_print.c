/* jansson prints 0.1 as 0.10000000000000001, or else loses digits, so printing is done here. */
#include "base/json.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static void print_string(buffer *out, const char *text) {
    buffer_add_char(out, '"');
    for (;; text++) {
        const char *plain = text;
        while ((unsigned char)*text >= ' ' && *text != '"' && *text != '\\') {
            text++;
        }
        buffer_add_bytes(out, plain, (size_t)(text - plain));
        if (!*text) {
            break;
        }
        if (*text == '"' || *text == '\\') {
            buffer_add_bytes(out, (char[]){'\\', *text}, 2);
        } else if (*text == '\n') {
            buffer_add(out, "\\n");
        } else {
            buffer_printf(out, "\\u%04x", (unsigned)*text);
        }
    }
    buffer_add_char(out, '"');
}

/* Verbatim JSON is marked by a NUL before it, which json_read() lets into no string. */
json_t *json_verbatim(const char *text) {
    size_t length = strlen(text);
    char *marked = allocate(length + 2);
    memcpy(marked + 1, text, length + 1);
    json_t *value = json_stringn_nocheck(marked, length + 1);
    free(marked);
    return value;
}

static void print_string_or_verbatim(buffer *out, const json_t *value) {
    const char *text = json_string_value(value);
    size_t length = json_string_length(value);
    if (length && !*text) {
        buffer_add_bytes(out, text + 1, length - 1);
    } else {
        print_string(out, text);
    }
}

void json_print_real(buffer *out, double real) {
    char text[32];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if (digits == DBL_DECIMAL_DIG || strtod(text, NULL) == real) {
            break;
        }
    }
    buffer_add(out, text);
}

static void print_object(buffer *out, const json_t *object) {
    const char *separator = "";
    const char *name;
    json_t *member;
    buffer_add_char(out, '{');
    json_object_foreach((json_t *)object, name, member) {
        buffer_add(out, separator);
        separator = ",";
        print_string(out, name);
        buffer_add_char(out, ':');
        json_print_to(out, member);
    }
    buffer_add_char(out, '}');
}

static void print_array(buffer *out, const json_t *array) {
    size_t index;
    json_t *item;
    buffer_add_char(out, '[');
    json_array_foreach(array, index, item) {
        buffer_add(out, index ? "," : "");
        json_print_to(out, item);
    }
    buffer_add_char(out, ']');
}

void json_print_to(buffer *out, const json_t *value) {
    switch (value ? json_typeof(value) : JSON_NULL) {
    case JSON_OBJECT:
        print_object(out, value);
        break;
    case JSON_ARRAY:
        print_array(out, value);
        break;
    case JSON_STRING:
        print_string_or_verbatim(out, value);
        break;
    case JSON_INTEGER:
        buffer_add_integer(out, json_integer_value(value));
        break;
    case JSON_REAL:
        json_print_real(out, json_real_value(value));
        break;
    case JSON_TRUE:
        buffer_add(out, "true");
        break;
    case JSON_FALSE:
        buffer_add(out, "false");
        break;
    case JSON_NULL:
        buffer_add(out, "null");
        break;
    }
}

char *json_print(const json_t *value) {
    buffer out = {0};
    json_print_to(&out, value);
    return must_have(buffer_take(&out));
}
