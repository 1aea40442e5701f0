#include "common/utf8.h"

#include <string.h>
#include <unictype.h>
#include <unistr.h>

uint32_t utf8_next(const char **at) {
    uint8_t first = (uint8_t)(*at)[0];
    if (first < 0x80) { /* most text, and far quicker than the library's call */
        *at += 1;
        return first;
    }
    ucs4_t point;
    int length = u8_strmbtouc(&point, (const uint8_t *)*at);
    *at += length > 0 ? length : 1;
    return length < 0 ? UTF8_INVALID : point;
}

size_t utf8_count(const char *text, size_t length) {
    size_t count = 0;
    for (const char *at = text; at < text + length; count++) {
        utf8_next(&at);
    }
    return count;
}

bool utf8_is_valid(const char *text) {
    return !u8_check((const uint8_t *)text, strlen(text));
}

void utf8_repair(char *text) {
    for (const char *at = text; *at;) {
        if (utf8_next(&at) == UTF8_INVALID) {
            text[at - text - 1] = '?';
        }
    }
}

bool utf8_is_zero_width_space(uint32_t point) {
    return point == 0x200B || point == 0x2060 || point == 0xFEFF;
}

bool utf8_is_space(uint32_t point) {
    if (point < 0x80) {
        return point == ' ' || (point >= '\t' && point <= '\r');
    }
    return uc_is_property_white_space(point) || utf8_is_zero_width_space(point);
}

bool utf8_is_control(uint32_t point) {
    return point < 0x20 || (point >= 0x7F && point <= 0x9F) ||
           (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

const char *utf8_skip_space(const char *at) {
    for (const char *next = at; *next && utf8_is_space(utf8_next(&next));) {
        at = next;
    }
    return at;
}

size_t utf8_trim(const char **text) {
    const uint8_t *start = (const uint8_t *)(*text = utf8_skip_space(*text));
    const uint8_t *end = start + strlen(*text);
    ucs4_t point;
    for (const uint8_t *last; (last = u8_prev(&point, end, start)) && utf8_is_space(point);) {
        end = last;
    }
    return (size_t)(end - start);
}
