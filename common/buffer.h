/* Text that grows. Start from {0}. Running out of memory is remembered rather than returned, so a
 * writer checks once, when it takes the result. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct buffer {
    char *text; /* ends with a zero byte; NULL until something is added */
    size_t length;
    size_t capacity;
    bool failed;
} buffer;

/* Makes room for `extra` more bytes and the final zero. False if memory has run out. */
bool buffer_grow(buffer *out, size_t extra);

/* These are inline because most pieces are a few bytes, of a length that the compiler knows. */
static inline void buffer_add_bytes(buffer *out, const void *bytes, size_t length) {
    if (out->length + length < out->capacity || buffer_grow(out, length)) {
        memcpy(out->text + out->length, bytes, length);
        out->length += length;
        out->text[out->length] = '\0';
    }
}

static inline void buffer_add(buffer *out, const char *text) {
    buffer_add_bytes(out, text, strlen(text));
}

static inline void buffer_add_char(buffer *out, char byte) {
    buffer_add_bytes(out, &byte, 1);
}

void buffer_add_integer(buffer *out, int64_t integer);
void buffer_printf(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Empties the buffer and returns its text for the caller to free, or NULL if memory ran out. */
char *buffer_take(buffer *out);
void buffer_free(buffer *out);
