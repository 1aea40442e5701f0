/* Results and standings are both entries. A result has `games`, and is on the board whose name ends
 * in RESULTS_SUFFIX. A standing's `score` is the top of its margin, and its `best_case` the bottom.
 */
#include "store/tables/form.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "common/array.h"
#include "store/tables/parts.h"

/* The normal quantile for 95% confidence. */
#define STANDARD_ERRORS 1.96

store_form store_form_of(const json_t *detail) {
    int64_t count = json_integer_or(detail, "games", 0);
    int64_t total = json_integer_or(detail, "total", 0);
    double games = (double)count;
    double scatter =
        (double)(count * json_integer_or(detail, "squares", 0) - total * total) / games;
    return (store_form){json_array_size(json_object_get(detail, "ids")) < RESULTS_COUNTED,
                        (double)total / games,
                        count > 1 ? STANDARD_ERRORS * sqrt(scatter / (games - 1) / games) : 0};
}

/* A mean below 128 as a whole number that sorts as the board does. Its lowest bits are left for the
 * player's number, which parts ties. The migration to format 3 does the same. */
enum { PLAYER_BITS = 24, FRACTION_BITS = 30, PROVISIONAL_BIT = 61 };

static int64_t as_score(store_form form, double mean) {
    return ((int64_t)form.is_provisional << PROVISIONAL_BIT) +
           llround(ldexp(mean, FRACTION_BITS)) * (1 << PLAYER_BITS);
}

void form_record(sql_link *link, const char *id, const store_score *score) {
    static const sql_statement update = {
        "UPDATE entries SET games = $2, score = $3, squares = $4 WHERE id = $1 AND place = 1"};
    sql_execute(link, &update, sql_text(id), sql_integer(score->games), sql_integer(score->total),
                sql_integer(score->squares));
}

static void add_result(void *detail, const sql_value *row) {
    static const char *const sums[] = {"games", "total", "squares"};
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        json_object_set_new(detail, sums[i],
                            json_integer(json_integer_or(detail, sums[i], 0) + row[i].integer));
    }
    json_array_append_new(json_object_get(detail, "ids"), json_string(row[COUNT_OF(sums)].text));
}

static void write_standing(sql_link *link, int64_t player, const char *results) {
    static const sql_statement latest = {
        "SELECT games, score, squares, id FROM entries "
        "WHERE player = $1 AND board = $2 AND place <> 1 ORDER BY number DESC LIMIT $3"};
    static const sql_statement save = {
        "INSERT INTO entries (id, board, player, status, place, finish, score, best_case, detail) "
        "VALUES ($1 || '/' || $2, $1, $2, 'won', 0, 0, $3, $4, $5) "
        "ON CONFLICT (id) DO UPDATE SET score = $3, best_case = $4, detail = $5"};
    json_t *detail = json_pack("{s[]}", "ids");
    if (sql_select(link, &latest, add_result, detail, sql_integer(player), sql_text(results),
                   sql_integer(RESULTS_COUNTED))) {
        store_form form = store_form_of(detail);
        char *text = json_print(detail);
        char board[BOARD_SIZE];
        snprintf(board, sizeof board, "%.*s", (int)(strlen(results) - strlen(RESULTS_SUFFIX)),
                 results);
        sql_execute(
            link, &save, sql_text(board), sql_integer(player),
            sql_integer(as_score(form, form.mean + form.margin) + player % (1 << PLAYER_BITS)),
            sql_integer(as_score(form, form.mean - form.margin)), sql_text(text));
        free(text);
    }
    json_decref(detail);
}

void form_write_standings(sql_link *link, int64_t player) {
    static const sql_statement select = {
        "SELECT DISTINCT board FROM entries WHERE player = $1 AND games IS NOT NULL"};
    json_t *boards = json_object();
    sql_select(link, &select, note_change, boards, sql_integer(player));
    const char *results;
    json_t *unused;
    json_object_foreach(boards, results, unused) {
        write_standing(link, player, results);
    }
    json_decref(boards);
}

void form_add(sql_link *link, const char *id, int64_t player, const store_ending *ending) {
    static const sql_statement forget = {"DELETE FROM entries WHERE id = $1 AND games = 0"};
    static const sql_statement close = {"UPDATE entries SET status = $2, place = 0 "
                                        "WHERE id = $1 AND place = 1 RETURNING board"};
    /* This locks the player, so that its results are added one at a time. */
    players_touch(link, player, ending->at);
    if (ending->score) {
        form_record(link, id, ending->score);
    }
    char *results = NULL;
    if (!sql_execute(link, &forget, sql_text(id)) &&
        sql_select(link, &close, sql_read_text, (void *)&results, sql_text(id),
                   sql_text(ending->status))) {
        write_standing(link, player, results);
        players_keep_for_ever(link, player);
    }
    free(results);
}
