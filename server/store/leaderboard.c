/* Reading the boards that standings.c keeps. A page costs one pass over its board, since a row's
 * possible ranks depend on everyone's margin. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "store/parts.h"
#include "store/standings.h"

typedef struct reading {
    store_board_page *page;
    store_standing *rows;
    size_t count;
} reading;

#define FORM "s.player, s.provisional, s.mean, s.margin"

static store_standing standing_from(const sql_value *row) {
    return (store_standing){row[0].integer, row[1].integer, row[2].real,
                            row[3].real,    .rank = 1,      .best_rank = 1};
}

static void read_standing(void *context, const sql_value *row) {
    reading *state = context;
    store_standing *standing = &state->rows[state->count++];
    *standing = standing_from(row);
    standing->games = row[4].integer;
    snprintf(standing->name, sizeof standing->name, "%s", row[5].text);
    for (const char *at = row[6].text; *at && standing->session_count < RESULTS_COUNTED;) {
        size_t length = strcspn(at, " ");
        snprintf(standing->session_ids[standing->session_count++], ID_SIZE, "%.*s", (int)length,
                 at);
        at += length + (at[length] == ' ');
    }
}

static void compare_with_page(void *context, const sql_value *row) {
    reading *state = context;
    store_standing other = standing_from(row);
    double least = other.mean - other.margin;
    double most = other.mean + other.margin;
    state->page->player_count++;
    for (store_standing *own = state->rows; own < state->rows + state->count; own++) {
        bool is_ahead = other.provisional < own->provisional;
        bool is_peer = other.provisional == own->provisional;
        double bound = own->mean + own->margin;
        own->rank += is_ahead ||
                     (is_peer && (most < bound || (most == bound && other.player < own->player)));
        own->best_rank += is_ahead || (is_peer && most < own->mean - own->margin);
        own->worst_rank += is_ahead || (is_peer && least <= bound);
    }
}

static store_status read_board(sql_link *link, void *context) {
    static const sql_statement select_page = {
        "SELECT " FORM ", s.games, p.name, s.session_ids "
        "FROM standings s CROSS JOIN players p WHERE s.board = $1 AND p.number = s.player "
        "AND ($4 = '' OR replace(p.folded_name, $4, '') <> p.folded_name) "
        "ORDER BY s.provisional, s.bound, s.player LIMIT $2 OFFSET $3"};
    static const sql_statement select_all = {"SELECT " FORM " FROM standings s WHERE board = $1"};
    reading *state = context;
    const store_board_page *page = state->page;
    char folded[NAME_SIZE];
    sql_select(link, &select_page, read_standing, state, sql_text(page->board),
               sql_integer(page->limit), sql_integer(page->offset),
               players_fold(page->name_part, folded));
    sql_select(link, &select_all, compare_with_page, state, sql_text(page->board));
    return STORE_OK;
}

store_status store_read_board(store *store, store_board_page *page) {
    reading state = {page, allocate((size_t)page->limit * sizeof *state.rows)};
    page->player_count = 0;
    store_status status = sql_read(store, read_board, &state);
    for (size_t i = 0; status == STORE_OK && i < state.count; i++) {
        page->read(page->context, &state.rows[i]);
    }
    free(state.rows);
    return status;
}
