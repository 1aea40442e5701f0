#include "base/line.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "common/buffer.h"
#include "common/utf8.h"

/* No character is composed from more than this many. */
enum { MOST_PARTS = 4 };

/* Copies the text with a plain space for each that has width, and without those that have none. If
 * nothing in it can be seen, `out` is left empty. */
static bool add_printable(buffer *out, const char *text, size_t length, const char *field,
                          problem *problem) {
    bool visible = false;
    for (const char *at = text; at < text + length;) {
        const char *start = at;
        uint32_t point = utf8_next(&at);
        if (point == UTF8_INVALID) {
            return refuse(problem, 400, "bad_request",
                          "A %s must be in UTF-8, and this one is not.", field);
        }
        if (unicode_is_printable(point)) {
            bool space = utf8_is_space(point);
            buffer_add_bytes(out, space ? " " : start, space ? 1 : (size_t)(at - start));
            visible |= unicode_is_visible(point);
        } else if (!utf8_is_zero_width_space(point)) {
            return refuse(problem, 400, "bad_request",
                          "A %s is one line of printable characters, and this one holds U+%04X. "
                          "Take that out.",
                          field, (unsigned)point);
        }
    }
    if (!visible) {
        buffer_free(out);
    }
    return true;
}

bool line_read(const char *typed, const char *field, size_t most_characters, char *line,
               problem *problem) {
    size_t length = utf8_trim(&typed);
    bool fits = length <= MOST_PARTS * LINE_SIZE(most_characters);
    buffer printable = {0};
    if (fits && add_printable(&printable, typed, length, field, problem)) {
        char *composed = unicode_compose(printable.length ? must_have(printable.text) : "");
        length = strlen(composed);
        fits = utf8_count(composed, length) <= most_characters;
        if (fits) {
            memcpy(line, composed, length + 1);
        }
        free(composed);
    }
    buffer_free(&printable);
    if (!fits) {
        problem_set(problem, 400, "bad_request",
                    "A %s has at most %zu characters. Shorten this one.", field, most_characters);
    }
    if (problem->status) {
        problem_point(problem, "/%s", field);
    }
    return !problem->status;
}
