#include "common/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

bool buffer_grow(buffer *out, size_t extra) {
    if (out->failed) {
        return false;
    }
    size_t needed = out->length + extra + 1;
    if (out->text && needed <= out->capacity) {
        return true;
    }
    size_t doubled = out->capacity ? 2 * out->capacity : FIRST_CAPACITY;
    size_t capacity = needed > doubled ? needed : doubled;
    char *text = realloc(out->text, capacity);
    if (!text) {
        out->failed = true;
        return false;
    }
    out->text = text;
    out->capacity = capacity;
    return true;
}

void buffer_add_integer(buffer *out, int64_t integer) {
    char digits[sizeof "-9223372036854775808"];
    size_t first = sizeof digits;
    uint64_t rest = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    do {
        digits[--first] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (integer < 0) {
        digits[--first] = '-';
    }
    buffer_add_bytes(out, digits + first, sizeof digits - first);
}

void buffer_printf(buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char brief[FIRST_CAPACITY]; /* most text fits, and is then formatted only once */
    int length = vsnprintf(brief, sizeof brief, format, arguments);
    va_end(arguments);
    if (length >= 0 && (size_t)length < sizeof brief) {
        buffer_add_bytes(out, brief, (size_t)length);
        return;
    }
    if (length < 0 || !buffer_grow(out, (size_t)length)) {
        out->failed = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf(out->text + out->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    out->length += (size_t)length;
}

char *buffer_take(buffer *out) {
    buffer_add(out, "");
    if (out->failed) {
        buffer_free(out);
        return NULL;
    }
    char *text = out->text;
    *out = (buffer){0};
    return text;
}

void buffer_free(buffer *out) {
    free(out->text);
    *out = (buffer){0};
}
