#include "base/fail.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/utf8.h"

void error_set(parlor_error *error, parlor_status status, const parlor_span *span,
               const char *format, ...) {
    if (!error) {
        return;
    }
    /* Built apart, so that the old message may be one of the arguments. */
    parlor_error filled = {.status = status, .has_span = span != NULL};
    if (span) {
        filled.span = *span;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    va_end(arguments);
    utf8_repair(filled.message);
    *error = filled;
}

parlor_span span_within(const char *text, const char *start, const char *end) {
    size_t before = utf8_count(text, (size_t)(start - text));
    return (parlor_span){before, before + utf8_count(start, (size_t)(end - start))};
}
