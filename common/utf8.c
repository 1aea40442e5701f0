#include "common/utf8.h"

uint32_t utf8_next(const char **at) {
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*at)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return UTF8_INVALID;
    }
    unsigned length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t point = bytes[0] & (0x7FU >> length);
    for (unsigned i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return UTF8_INVALID;
        }
        point = point << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = point >= 0xD800 && point <= 0xDFFF;
    if (point < least_of_length[length] || point > 0x10FFFF || surrogate) {
        return UTF8_INVALID;
    }
    *at += length - 1;
    return point;
}

size_t utf8_count(const char *text, size_t length) {
    size_t count = 0;
    for (const char *at = text; at < text + length; count++) {
        utf8_next(&at);
    }
    return count;
}

bool utf8_is_valid(const char *text) {
    while (*text) {
        if (utf8_next(&text) == UTF8_INVALID) {
            return false;
        }
    }
    return true;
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
    return point == 0x85 || point == 0xA0 || point == 0x1680 ||
           (point >= 0x2000 && point <= 0x200A) || point == 0x2028 || point == 0x2029 ||
           point == 0x202F || point == 0x205F || point == 0x3000 || utf8_is_zero_width_space(point);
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
    const char *end = *text = utf8_skip_space(*text);
    for (const char *at = end; *at;) {
        if (!utf8_is_space(utf8_next(&at))) {
            end = at;
        }
    }
    return (size_t)(end - *text);
}
