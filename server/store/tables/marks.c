#include "store/tables/marks.h"

#include <stdlib.h>

#include "base/json.h"
#include "store/tables/parts.h"

store_status store_read_marks(store *store, const char *board, json_t **marks) {
    static const sql_statement select = {"SELECT detail FROM house_marks WHERE board = $1"};
    char *text = NULL;
    store_status status = sql_read_query(
        store, (sql_query){&select, {sql_text(board)}, sql_read_text, (void *)&text});
    *marks = status == STORE_OK ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return status;
}

/* A contest may have been deleted while its marks were worked out. */
store_status store_write_marks(store *store, const char *board, const json_t *marks) {
    static const sql_statement insert = {
        "INSERT INTO house_marks (board, detail) SELECT CAST($1 AS TEXT), CAST($2 AS TEXT) "
        "WHERE $1 LIKE '%/%' OR EXISTS " SESSION_WITH_ID " ON CONFLICT DO NOTHING"};
    char *text = json_print(marks);
    store_status status =
        sql_write_query(store, (sql_query){&insert, {sql_text(board), sql_text(text)}});
    free(text);
    return status == STORE_UNAVAILABLE ? status : STORE_OK;
}

typedef struct relay {
    store_leader_reader *read;
    void *context;
} relay;

static void relay_leader(void *context, const sql_value *row) {
    const relay *relay = context;
    relay->read(relay->context, row[0].text, row[1].text, row[2].integer);
}

store_status store_read_leaders(store *store, const char *first, const char *end,
                                store_leader_reader *read, void *context) {
    static const sql_statement select = {
        "SELECT marks.board, " ITS_NAME ", score FROM house_marks marks JOIN entries ON number = "
        "(SELECT number FROM entries WHERE board = marks.board " IN_ORDER " LIMIT 1) "
        "WHERE marks.board >= $1 AND marks.board < $2 ORDER BY marks.board DESC"};
    return sql_read_query(store, (sql_query){&select,
                                             {sql_text(first), sql_text(end)},
                                             relay_leader,
                                             &(relay){read, context}});
}
