/* Reading boards. Every rank is a count of the entries below some mark. A page sorts its marks and
 * counts from each to the next, so it passes over an index once, however many rows it has. */
#include <stdlib.h>

#include "base/memory.h"
#include "store/tables/parts.h"

/* For each `mark`, how many `rivals` of the board have a lower `column`. */
#define BELOW(marks, condition, column)                                                            \
    "(SELECT mark, CAST(sum(step) OVER (ORDER BY mark) AS BIGINT) AS rivals FROM "                 \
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

/* The innermost query skips to the offset in the index alone. The counts come first, as rows with a
 * place below 0, and are looked up here: a join would scan them all for each row of the page. */
#define PAGE_WHERE(condition)                                                                      \
    "WITH page AS MATERIALIZED (SELECT * FROM entries WHERE number IN "                            \
    "  (SELECT number FROM entries WHERE board = $1 " condition IN_ORDER " LIMIT $2 OFFSET $3)), " \
    "surely AS " SURELY_BETTER ", perhaps AS " PERHAPS_BETTER " "                                  \
    "SELECT place, score, CASE WHEN place = 1 THEN " ITS_TURN " ELSE coalesce(turn, -1) END, "     \
    "       id, " ITS_NAME ", status, detail, best_case, " SAME_AS ", finish, number "             \
    "FROM page entries " COUNTS(-2, surely) COUNTS(-1, perhaps) IN_ORDER
#define COUNTS(place, table)                                                                       \
    "UNION ALL SELECT " #place ", mark, rivals, '', '', '', '', 0, '', 0, 0 FROM " #table " "

typedef struct mark {
    int64_t score;
    int64_t rivals;
} mark;

typedef struct marks {
    mark *rising;
    size_t count;
} marks;

typedef struct page_reading {
    const store_page *page;
    marks surely;
    marks perhaps;
} page_reading;

static void add_mark(marks *marks, mark added) {
    if (!(marks->count & (marks->count + 1))) {
        marks->rising = must_have(reallocarray(marks->rising, 2 * marks->count + 1, sizeof added));
    }
    marks->rising[marks->count++] = added;
}

static int compare_marks(const void *first, const void *second) {
    int64_t scores[] = {((const mark *)first)->score, ((const mark *)second)->score};
    return (scores[0] > scores[1]) - (scores[0] < scores[1]);
}

static int64_t rivals_below(const marks *marks, int64_t score) {
    const mark *found = marks->count ? bsearch(&(mark){score}, marks->rising, marks->count,
                                               sizeof *found, compare_marks)
                                     : NULL;
    return found ? found->rivals : 0;
}

static void read_row(void *context, const sql_value *columns) {
    page_reading *reading = context;
    int64_t place = columns[0].integer;
    int64_t score = columns[1].integer;
    if (place < 0) {
        add_mark(place == -2 ? &reading->surely : &reading->perhaps,
                 (mark){score, columns[2].integer});
        return;
    }
    store_row row = {columns[3].text,
                     columns[4].text,
                     columns[5].text,
                     columns[2].integer,
                     place == PLACE_WON ? rivals_below(&reading->surely, score) + 1 : 0,
                     score,
                     columns[6].text,
                     .same_as = columns[8].type == SQL_NULL ? NULL : columns[8].text};
    if (columns[7].type != SQL_NULL) {
        row.best_rank = rivals_below(&reading->surely, columns[7].integer) + 1;
        row.worst_rank = rivals_below(&reading->perhaps, score + 1);
    }
    reading->page->read(reading->page->context, &row);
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
    page_reading reading = {page};
    if (page->limit) {
        sql_select(link, *page->name_part ? &select_named : &select, read_row, &reading,
                   sql_text(page->board), sql_integer(page->limit), sql_integer(page->offset),
                   names_fold(page->name_part, folded));
    }
    free(reading.surely.rising);
    free(reading.perhaps.rising);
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
