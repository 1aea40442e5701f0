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

void api_add_csv_row(buffer *out, json_t *cells) {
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

/* The heading, if `row` is NULL. */
static void add_row(buffer *out, const json_t *row, const char *const *columns) {
    json_t *cells = json_array();
    for (; *columns; columns++) {
        json_array_append_new(cells, row ? json_pack("O?", json_object_get(row, *columns))
                                         : json_string(*columns));
    }
    api_add_csv_row(out, cells);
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
