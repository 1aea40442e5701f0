#include "store/tables/settings.h"

#include <stdlib.h>

#include "base/json.h"
#include "store/sql.h"

static const sql_statement get = {"SELECT value FROM settings WHERE name = $1"};

store_status store_setting(store *store, const char *name, const char *initial, char **value) {
    static const sql_statement set = {
        "INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING"};
    sql_query reading = {&get, {sql_text(name)}, sql_read_text, value};
    *value = NULL;
    store_status status = sql_read_query(store, reading);
    if (status != STORE_MISSING) {
        return status;
    }
    status = sql_write_query(store, (sql_query){&set, {sql_text(name), sql_text(initial)}});
    return status == STORE_UNAVAILABLE ? status : sql_read_query(store, reading);
}

static void read_json(void *context, const sql_value *row) {
    *(json_t **)context = json_loads(row[0].text, 0, NULL);
}

store_status store_read_setting(store *store, const char *name, json_t **value) {
    *value = NULL;
    return sql_read_query(store, (sql_query){&get, {sql_text(name)}, read_json, (void *)value});
}

store_status store_write_setting(store *store, const char *name, json_t *value) {
    static const sql_statement set = {"INSERT INTO settings (name, value) VALUES ($1, $2) "
                                      "ON CONFLICT (name) DO UPDATE SET value = $2"};
    char *text = json_print(value);
    store_status status =
        sql_write_query(store, (sql_query){&set, {sql_text(name), sql_text(text)}});
    free(text);
    json_decref(value);
    return status;
}
