#include "base/csv.h"

#include <string.h>

#include "base/json.h"

#define SEPARATORS ",;\t\r\n"

/* A spreadsheet that splits at another separator does not see our quotes, so a cell may begin after
 * any of them. It passes over spaces and quotes there. */
static bool starts_formula(const char *text) {
    text += strspn(text, " \"");
    return *text && strchr("=+-@", *text);
}

static void add_text(buffer *out, const char *text) {
    const char *quote = strpbrk(text, "\"" SEPARATORS) ? "\"" : "";
    buffer_add(out, quote);
    for (const char *at = text; *at; at++) {
        if ((at == text || strchr(SEPARATORS, at[-1])) && starts_formula(at)) {
            buffer_add_char(out, '\'');
        }
        if (*at == '"') {
            buffer_add_char(out, '"');
        }
        buffer_add_char(out, *at);
    }
    buffer_add(out, quote);
}

void csv_add_row(buffer *out, json_t *cells) {
    size_t index;
    json_t *cell;
    json_array_foreach(cells, index, cell) {
        buffer_add(out, index > 0 ? "," : "");
        if (json_is_string(cell)) {
            add_text(out, json_string_value(cell));
        } else if (!json_is_null(cell)) {
            json_print_to(out, cell);
        }
    }
    buffer_add(out, "\r\n");
    json_decref(cells);
}

void csv_add_fields(json_t *cells, const json_t *object, const char *const *names) {
    for (; *names; names++) {
        json_array_append_new(cells, object ? json_pack("O?", json_object_get(object, *names))
                                            : json_string(*names));
    }
}
