#include "store/standings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "store/parts.h"

/* The normal quantile for 95% confidence. */
#define STANDARD_ERRORS 1.96

store_status results_open(sql_link *link, const store_new_session *session) {
    static const sql_statement find_open = {"SELECT session_id FROM results WHERE player = $1 AND "
                                            "board = $2 AND open_until IS NOT NULL"};
    static const sql_statement insert = {
        "INSERT INTO results (session_id, player, board, open_until) VALUES ($1, $2, $3, $4)"};
    store_entry *entry = session->entry;
    sql_value player = sql_integer(session->player);
    sql_value board = sql_text(entry->board);
    if (!players_touch(link, session->player, session->created_at)) {
        entry->obstacle = ENTRY_NO_PLAYER;
    } else if (sql_select(link, &find_open, sql_read_id, entry->earlier_id, player, board)) {
        entry->obstacle = ENTRY_MADE_ALREADY;
    } else {
        entry->obstacle = ENTRY_UNHINDERED;
        sql_execute(link, &insert, sql_text(session->id), player, board,
                    sql_integer(session->deadline));
    }
    return entry->obstacle ? STORE_CONFLICT : STORE_OK;
}

/* Comes before any change to a result, so that one player's results change one at a time. */
static void lock_player(sql_link *link, const char *id) {
    static const sql_statement lock = SQL_LOCK(
        "SELECT 1 FROM players WHERE number = (SELECT player FROM results WHERE session_id = $1) "
        "FOR NO KEY UPDATE");
    sql_execute(link, &lock, sql_text(id));
}

void results_record(sql_link *link, const char *id, const store_score *score) {
    static const sql_statement update = {"UPDATE results SET games = $2, total = $3, squares = $4 "
                                         "WHERE session_id = $1 AND open_until IS NOT NULL"};
    lock_player(link, id);
    sql_execute(link, &update, sql_text(id), sql_integer(score->games), sql_integer(score->total),
                sql_integer(score->squares));
}

/* A player's counted results on one board, added up. */
typedef struct form {
    int64_t player;
    char board[64];
    store_score score;
    size_t results;
    char session_ids[RESULTS_COUNTED * ID_SIZE];
} form;

static void read_whose(void *context, const sql_value *row) {
    form *form = context;
    form->player = row[0].integer;
    snprintf(form->board, sizeof form->board, "%s", row[1].text);
}

static void add_result(void *context, const sql_value *row) {
    form *form = context;
    form->score.games += row[0].integer;
    form->score.total += row[1].integer;
    form->score.squares += row[2].integer;
    size_t length = strlen(form->session_ids);
    snprintf(form->session_ids + length, sizeof form->session_ids - length, "%s%s",
             form->results++ ? " " : "", row[3].text);
}

static void rank(sql_link *link, form *form) {
    static const sql_statement latest = {
        "SELECT games, total, squares, session_id FROM results "
        "WHERE player = $1 AND board = $2 AND open_until IS NULL ORDER BY number DESC LIMIT $3"};
    static const sql_statement save = {
        "INSERT INTO standings (player, board, provisional, bound, mean, margin, games, "
        "session_ids) VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (player, board) "
        "DO UPDATE SET provisional = $3, bound = $4, mean = $5, margin = $6, games = $7, "
        "session_ids = $8"};
    static const sql_statement keep_player = {
        "UPDATE players SET idle_since = NULL WHERE number = $1"};
    sql_value player = sql_integer(form->player);
    sql_value board = sql_text(form->board);
    if (!sql_select(link, &latest, add_result, form, player, board, sql_integer(RESULTS_COUNTED))) {
        return;
    }
    store_score sum = form->score;
    double games = (double)sum.games;
    double mean = (double)sum.total / games;
    double scatter = (double)(sum.games * sum.squares - sum.total * sum.total) / games;
    double margin = sum.games > 1 ? STANDARD_ERRORS * sqrt(scatter / (games - 1) / games) : 0;
    sql_execute(link, &save, player, board, sql_integer(form->results < RESULTS_COUNTED),
                sql_real(mean + margin), sql_real(mean), sql_real(margin), sql_integer(sum.games),
                sql_text(form->session_ids));
    sql_execute(link, &keep_player, player);
}

void results_close(sql_link *link, const char *id) {
    static const sql_statement forget = {"DELETE FROM results WHERE session_id = $1 AND games = 0"};
    static const sql_statement close = {
        "UPDATE results SET open_until = NULL WHERE session_id = $1 AND open_until IS NOT NULL "
        "RETURNING player, board"};
    form form = {0};
    lock_player(link, id);
    if (!sql_execute(link, &forget, sql_text(id)) &&
        sql_select(link, &close, read_whose, &form, sql_text(id))) {
        rank(link, &form);
    }
}
