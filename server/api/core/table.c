/* A list as CSV that a spreadsheet opens rightly: see RFC 4180. */
#include <string.h>

#include "core/call.h"

/* Without it Excel reads the text in the machine's own code page. */
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static void add_text(buffer *out, const char *text) {
    const char *quote = strpbrk(text, "\",;\r\n") ? "\"" : "";
    bool is_like_formula = *text && strchr("=+-@", *text);
    buffer_printf(out, "%s%s", quote, is_like_formula ? "'" : "");
    for (; *text; text++) {
        if (*text == '"') {
            buffer_add_char(out, '"');
        }
        buffer_add_char(out, *text);
    }
    buffer_add(out, quote);
}

static void add_row(buffer *out, const json_t *row, const char *const *columns) {
    for (; *columns; columns++) {
        const json_t *value = json_object_get(row, *columns);
        if (!row || json_is_string(value)) {
            add_text(out, row ? json_string_value(value) : *columns);
        } else if (value && !json_is_null(value)) {
            json_print_to(out, value);
        }
        buffer_add(out, columns[1] ? "," : "\r\n");
    }
}

bool api_reply_table(api_call *call, json_t *reply, const char *rows, const char *const *columns) {
    if (!reply || api_wanted_format(call, API_JSON | API_CSV) == API_JSON) {
        return api_reply(call, reply);
    }
    const json_t *list = json_object_get(reply, rows);
    buffer text = {0};
    buffer_add(&text, BYTE_ORDER_MARK);
    add_row(&text, NULL, columns);
    for (size_t i = 0; i < json_array_size(list); i++) {
        add_row(&text, json_array_get(list, i), columns);
    }
    json_decref(reply);
    return api_reply_text(call, API_CSV, &text);
}
