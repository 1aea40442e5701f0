#include "base/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "common/utf8.h"

static _Thread_local size_t bytes_allocated;

size_t json_bytes_allocated(void) {
    return bytes_allocated;
}

static void *allocate_for_jansson(size_t size) {
    enum { MALLOC_OVERHEAD = 16 };
    bytes_allocated += size + MALLOC_OVERHEAD;
    return must_have(malloc(size));
}

/* It has a name so that ThreadSanitizer can be told of it: see tests/limits/support/races.supp. */
static void free_for_jansson(void *block) {
    free(block);
}

void json_setup(void) {
    json_set_alloc_funcs(allocate_for_jansson, free_for_jansson);
    json_object_seed(0);
}

const char *json_text_or(const json_t *object, const char *name, const char *absent) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : absent;
}

int64_t json_integer_or(const json_t *object, const char *name, int64_t absent) {
    const json_t *member = json_object_get(object, name);
    return json_is_integer(member) ? json_integer_value(member) : absent;
}

double json_number_or(const json_t *object, const char *name, double absent) {
    const json_t *member = json_object_get(object, name);
    return json_is_number(member) ? json_number_value(member) : absent;
}

bool json_boolean_or(const json_t *object, const char *name, bool absent) {
    const json_t *member = json_object_get(object, name);
    return json_is_boolean(member) ? json_is_true(member) : absent;
}

bool json_text_is(const json_t *object, const char *name, const char *text) {
    const char *member = json_text_or(object, name, NULL);
    return member && strcmp(member, text) == 0;
}

bool json_is_whole(const json_t *value) {
    double real = json_real_value(value);
    return json_is_number(value) && real == trunc(real) && fabs(real) < 0x1p63;
}

json_t *json_with_integers(json_t *value) {
    const char *name;
    size_t index;
    json_t *member;
    json_object_foreach(value, name, member) {
        json_object_set_new_nocheck(value, name, json_with_integers(member));
    }
    json_array_foreach(value, index, member) {
        json_array_set_new(value, index, json_with_integers(member));
    }
    bool is_whole_real = json_is_real(value) && json_is_whole(value);
    return is_whole_real ? json_integer((json_int_t)json_real_value(value)) : json_incref(value);
}

bool json_same(const json_t *a, const json_t *b) {
    const char *name;
    size_t index;
    json_t *member;
    if (json_is_object(a) && json_is_object(b)) {
        json_object_foreach((json_t *)a, name, member) {
            if (!json_same(member, json_object_get(b, name))) {
                return false;
            }
        }
        return json_object_size(a) == json_object_size(b);
    }
    if (json_is_array(a) && json_is_array(b)) {
        json_array_foreach(a, index, member) {
            if (!json_same(member, json_array_get(b, index))) {
                return false;
            }
        }
        return json_array_size(a) == json_array_size(b);
    }
    if (json_is_number(a) && json_is_number(b) && json_typeof(a) != json_typeof(b)) {
        return json_number_value(a) == json_number_value(b);
    }
    return json_equal(a, b);
}

json_t *json_repaired_string(const char *text) {
    char *copy = copy_text(text);
    utf8_repair(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

json_t *json_time(int64_t time) {
    if (!time) {
        return json_null();
    }
    char text[TIME_TEXT_SIZE];
    clock_print(time, text);
    return json_string(text);
}

size_t json_footprint(const json_t *value) {
    /* jansson's structures on a 64-bit machine, with malloc's overhead. */
    enum { OBJECT = 224, MEMBER = 96, ARRAY = 128, ITEM = 16, STRING = 80, NUMBER = 32 };
    size_t bytes = 0;
    const char *name;
    size_t index;
    json_t *member;
    if (json_is_object(value)) {
        json_object_foreach((json_t *)value, name, member) {
            bytes += MEMBER + json_footprint(member);
        }
        return OBJECT + bytes;
    }
    if (json_is_array(value)) {
        json_array_foreach(value, index, member) {
            bytes += ITEM + json_footprint(member);
        }
        return ARRAY + bytes;
    }
    if (json_is_string(value)) {
        return STRING + json_string_length(value);
    }
    return json_is_number(value) ? NUMBER : 0;
}
