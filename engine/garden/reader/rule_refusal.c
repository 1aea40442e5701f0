/* Saying what is wrong with a rule. */
#include <stdarg.h>
#include <stdio.h>

#include "base/fail.h"
#include "common/buffer.h"
#include "common/utf8.h"
#include "garden/reader/rule_reader.h"

void refuse_span(rule_reader *reader, const char *start, const char *end, const char *format, ...) {
    char message[sizeof reader->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    parlor_span span = span_within(reader->text, start, end);
    error_set(reader->error, PARLOR_BAD_RULE, &span, "%s", message);
    reader->fault = start;
}

void refuse_token(rule_reader *reader, const char *wanted) {
    const char *start = reader->token.start;
    const char *end = reader->token.end;
    const char *first = start;
    uint32_t point = stands_at(reader, TOKEN_END) ? 0 : utf8_next(&first);
    if (stands_at(reader, TOKEN_END)) {
        refuse_span(reader, start, end, "The rule %s. Expected %s.",
                    *utf8_skip_space(reader->text) ? "stops too soon" : "is empty", wanted);
    } else if (utf8_is_control(point)) {
        refuse_span(reader, start, end,
                    "The control character U+%04X has no place in a rule; remove it.", point);
    } else {
        refuse_span(reader, start, end, "Found \"%.*s\", but expected %s.",
                    garden_quoted_length(start, end), start, wanted);
    }
}

void refuse_readings(rule_reader *reader, const char *start, const rule_node *first,
                     const rule_node *second) {
    buffer readings = {0};
    rule_print(first, &readings);
    buffer_add(&readings, "\", or else \"");
    rule_print(second, &readings);
    refuse_span(reader, start, reader->last_end, "People read this in two ways. Write \"%s\".",
                readings.failed ? "" : readings.text);
    buffer_free(&readings);
}
