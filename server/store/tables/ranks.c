/* Reading boards. Every rank is a count of the entries below some mark. A page sorts its marks and
 * counts from each to the next, so it passes over an index once, however many rows it has. */
#include "store/tables/parts.h"

/* For each `mark`, how many `rivals` of the board have a lower `column`. */
#define BELOW(marks, condition, column)                                                            \
    "MATERIALIZED (SELECT mark, CAST(sum(step) OVER (ORDER BY mark) AS BIGINT) AS rivals FROM "    \
    " (SELECT mark, (SELECT count(*) FROM entries WHERE board = $1 " condition                     \
    "                AND " column " >= previous AND " column " < mark) AS step FROM "              \
    "  (SELECT mark, coalesce(lag(mark) OVER (ORDER BY mark), -9223372036854775807) AS previous "  \
    "   FROM (" marks ") marks) ranges) steps)"

#define SURELY_BETTER                                                                              \
    BELOW("SELECT score AS mark FROM page WHERE place = 0 "                                        \
          "UNION SELECT best_case FROM page WHERE best_case IS NOT NULL",                          \
          "AND place = 0", "score")
#define PERHAPS_BETTER                                                                             \
    BELOW("SELECT DISTINCT score + 1 AS mark FROM page WHERE best_case IS NOT NULL", "",           \
          "best_case")

/* Rows with one hash have one score, so `finish` is their order. */
#define SAME_AS                                                                                    \
    "CASE WHEN sha256 IS NOT NULL THEN coalesce((SELECT " ITS_NAME " FROM entries earlier "        \
    " WHERE board = $1 AND sha256 = entries.sha256 "                                               \
    " AND (finish, number) < (entries.finish, entries.number) "                                    \
    " ORDER BY finish, number LIMIT 1), '') END"

/* The innermost query skips to the offset in the index alone. */
#define PAGE_WHERE(condition)                                                                      \
    "WITH page AS MATERIALIZED (SELECT * FROM entries WHERE number IN "                            \
    "  (SELECT number FROM entries WHERE board = $1 " condition IN_ORDER " LIMIT $2 OFFSET $3)), " \
    "surely AS " SURELY_BETTER ", perhaps AS " PERHAPS_BETTER " "                                  \
    "SELECT id, " ITS_NAME ", status, "                                                            \
    "       CASE WHEN place = 1 THEN " ITS_TURN " ELSE coalesce(turn, -1) END, "                   \
    "       own.rivals + 1, score, detail, best.rivals + 1, worst.rivals, " SAME_AS " "            \
    "FROM page entries LEFT JOIN surely own ON own.mark = score AND place = 0 "                    \
    "LEFT JOIN surely best ON best.mark = best_case "                                              \
    "LEFT JOIN perhaps worst ON worst.mark = score + 1 " IN_ORDER

static void read_row(void *context, const sql_value *columns) {
    const store_page *page = context;
    store_row row = {columns[0].text,    columns[1].text,
                     columns[2].text,    columns[3].integer,
                     columns[4].integer, columns[5].integer,
                     columns[6].text,    columns[7].integer,
                     columns[8].integer, columns[9].type == SQL_NULL ? NULL : columns[9].text};
    page->read(page->context, &row);
}

static store_status read_page(sql_link *link, void *context) {
    static const sql_statement count = {"SELECT count(*) FROM entries WHERE board = $1"};
    static const sql_statement select = {PAGE_WHERE("")};
    static const sql_statement select_named = {
        PAGE_WHERE("AND (SELECT replace(folded_name, $4, '') <> folded_name FROM players "
                   "     WHERE number = player) ")};
    store_page *page = context;
    char folded[NAME_SIZE];
    sql_select(link, &count, sql_read_integer, &page->entry_count, sql_text(page->board));
    if (page->limit) {
        sql_select(link, *page->name_part ? &select_named : &select, read_row, page,
                   sql_text(page->board), sql_integer(page->limit), sql_integer(page->offset),
                   names_fold(page->name_part, folded));
    }
    return STORE_OK;
}

store_status store_read_entries(store *store, store_page *page) {
    return sql_read(store, read_page, page);
}

typedef struct relay {
    store_count_reader *read_count;
    store_board_reader *read_board;
    void *context;
} relay;

static void relay_count(void *context, const sql_value *row) {
    const relay *relay = context;
    relay->read_count(relay->context, row[0].integer == PLACE_WON, row[1].integer, row[2].integer);
}

store_status store_count_scores(store *store, const char *board, store_count_reader *read,
                                void *context) {
    static const sql_statement select = {
        "SELECT place, score, count(*) FROM entries WHERE board = $1 AND place <> 1 "
        "GROUP BY place, score ORDER BY place, score"};
    return sql_read_query(
        store, (sql_query){&select, {sql_text(board)}, relay_count, &(relay){read, NULL, context}});
}

static void relay_board(void *context, const sql_value *row) {
    const relay *relay = context;
    relay->read_board(relay->context, row[0].text, row[1].integer == PLACE_WON);
}

store_status store_read_boards_of(store *store, int64_t player, store_board_reader *read,
                                  void *context) {
    static const sql_statement select = {
        "SELECT board, place FROM entries WHERE player = $1 AND games IS NULL ORDER BY board"};
    return sql_read_query(
        store,
        (sql_query){&select, {sql_integer(player)}, relay_board, &(relay){NULL, read, context}});
}

static void read_own_entry(void *context, const sql_value *row) {
    const store_own_entries *list = context;
    list->read(list->context,
               &(store_own_entry){row[0].integer, row[1].text, row[2].text, row[3].text,
                                  row[4].text, row[5].integer == PLACE_WON, row[6].integer});
}

store_status store_list_entries(store *store, const store_own_entries *list) {
    static const sql_statement select = {
        "WITH own AS MATERIALIZED (SELECT * FROM entries WHERE player = $1 AND name IS NOT NULL) "
        "SELECT number, id, board, name, status, place, score FROM own "
        "WHERE ($2 = '' OR board = $2) AND number < $3 ORDER BY number DESC LIMIT $4"};
    return sql_read_query(store, (sql_query){&select,
                                             {sql_integer(list->player), sql_text(list->contest),
                                              sql_integer(list->before), sql_integer(list->limit)},
                                             read_own_entry,
                                             (void *)list});
}
