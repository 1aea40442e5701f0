/* A list as a table for a spreadsheet. */
#include "base/csv.h"
#include "core/call.h"

/* Without it Excel reads the text in the machine's own code page. */
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The heading, if `row` is NULL. */
static void add_row(buffer *out, const json_t *row, const char *const *columns) {
    json_t *cells = json_array();
    csv_add_fields(cells, row, columns);
    csv_add_row(out, cells);
}

api_answer api_rows(api_call *call, json_t *reply, const char *rows, const char *const *columns) {
    if (!reply || api_wanted_format(call, API_JSON | API_CSV) == API_JSON) {
        return api_json(reply);
    }
    const json_t *list = json_object_get(reply, rows);
    buffer text = {0};
    buffer_add(&text, BYTE_ORDER_MARK);
    add_row(&text, NULL, columns);
    for (size_t i = 0; i < json_array_size(list); i++) {
        add_row(&text, json_array_get(list, i), columns);
    }
    json_decref(reply);
    return api_text(API_CSV, &text);
}
