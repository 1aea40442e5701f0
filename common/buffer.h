/* Text that grows. Start from {0}. Running out of memory is remembered rather than returned, so a
 * writer checks once, when it takes the result. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct buffer {
    char *text; /* ends with a zero byte; NULL until something is added */
    size_t length;
    size_t capacity;
    bool failed;
} buffer;

void buffer_add(buffer *out, const char *text);
void buffer_add_bytes(buffer *out, const void *bytes, size_t length);
void buffer_add_char(buffer *out, char byte);
void buffer_printf(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Empties the buffer and returns its text for the caller to free, or NULL if memory ran out. */
char *buffer_take(buffer *out);
void buffer_free(buffer *out);
