/* Changing bytes seldom leaves JSON valid, so half of the mutations change one value instead, in
 * the object that ends a line. */
#include <stdlib.h>
#include <string.h>

#include "common/array.h"
#include "harness/target.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static size_t below(unsigned *seed, size_t bound) {
    return bound ? (size_t)rand_r(seed) % bound : 0;
}

static json_t *odd_value(unsigned *seed) {
    static const char *const values[] = {"null",
                                         "true",
                                         "false",
                                         "[]",
                                         "{}",
                                         "[[]]",
                                         "[null]",
                                         "\"\"",
                                         "\"2C\"",
                                         "0",
                                         "1",
                                         "-1",
                                         "0.5",
                                         "1e308",
                                         "1e-320",
                                         "2147483647",
                                         "4294967297",
                                         "1000",
                                         "9223372036854775807",
                                         "-9223372036854775808"};
    return json_loads(values[below(seed, COUNT_OF(values))], JSON_DECODE_ANY, NULL);
}

/* A new reference to what takes the value's place, or NULL to leave it out. */
static json_t *disturbed(json_t *value, unsigned *seed) {
    size_t size = json_object_size(value) + json_array_size(value);
    if (!size || !below(seed, 6)) {
        return below(seed, 5) ? odd_value(seed) : NULL;
    }
    size_t index = below(seed, size);
    if (json_is_object(value)) {
        void *member = json_object_iter(value);
        while (index--) {
            member = json_object_iter_next(value, member);
        }
        if (json_object_iter_set_new(value, member,
                                     disturbed(json_object_iter_value(member), seed)) != 0) {
            json_object_del(value, json_object_iter_key(member));
        }
    } else if (!below(seed, 6)) {
        json_array_insert_new(value, below(seed, size),
                              json_deep_copy(json_array_get(value, index)));
    } else if (json_array_set_new(value, index, disturbed(json_array_get(value, index), seed))) {
        json_array_remove(value, index);
    }
    return json_incref(value);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    const char *text = (const char *)data;
    const char *end = text + size;
    const char *line = memrchr(text, '\n', below(&seed, size));
    line = line ? line + 1 : text;
    const char *line_end = memchr(line, '\n', (size_t)(end - line));
    line_end = line_end ? line_end : end;
    const char *start = memchr(line, '{', (size_t)(line_end - line));
    json_t *value =
        start && below(&seed, 2) ? json_loadb(start, (size_t)(line_end - start), 0, NULL) : NULL;
    if (!value) {
        return LLVMFuzzerMutate(data, size, most);
    }
    json_t *changed = disturbed(value, &seed);
    buffer out = {0};
    buffer_add_bytes(&out, text, (size_t)(start - text));
    json_print_to(&out, changed);
    buffer_add_bytes(&out, line_end, (size_t)(end - line_end));
    size = out.length < most ? out.length : most;
    memcpy(data, out.text, size);
    buffer_free(&out);
    json_decref(changed);
    json_decref(value);
    return size;
}
