/* Showing the boards, and getting a match onto its own. */
#include <stdio.h>

#include "base/clock.h"
#include "base/line.h"
#include "cards/arena/strategies.h"
#include "cards/fields.h"
#include "cards/routes.h"
#include "cards/scores.h"
#include "contest/entry.h"
#include "contest/standings.h"
#include "store/tables/form.h"

enum { DEFAULT_PAGE = 50 };

static bool match_board_read(const json_t *fields, card_board *board, problem *problem) {
    *board = (card_board){0};
    bool sound = hand_size_read(fields, &board->size, problem);
    snprintf(board->name, sizeof board->name, "cards/%d", board->size);
    return sound;
}

static bool check_ranked_options(const json_t *options, problem *problem) {
    if (json_object_get(options, "seed")) {
        return refuse_field(problem, "/seed",
                            "The server draws a ranked match's seed. Leave out `seed`, or practise "
                            "without `ranked`.");
    }
    if (json_object_get(options, "games")) {
        return refuse_field(problem, "/games",
                            "All ranked matches are the same length. Leave out `games`, or "
                            "practise without `ranked`.");
    }
    return true;
}

bool cards_prepare_match(api_call *call, json_t *options, new_session *wanted) {
    if (!json_boolean_or(options, "ranked", false)) {
        return true;
    }
    card_board board;
    if (!check_ranked_options(options, &call->problem) ||
        !match_board_read(options, &board, &call->problem) ||
        !entry_for_board(&call->caller, ENTRY_RANKED, board.name, &wanted->entry, &call->problem)) {
        return false;
    }
    json_object_set_new(options, "player", json_string(call->caller.player.name));
    wanted->created_at = store_now(call->store);
    wanted->deadline = wanted->created_at + HOUR;
    return true;
}

/* How one sort of board is shown. */
typedef struct board_style {
    json_t *(*show_row)(const json_t *entry, const card_board *board);
    const char *const *columns;
    const char *season; /* or NULL */
} board_style;

static api_answer show_board(api_call *call, const card_board *board, board_style style) {
    bool is_csv = api_wanted_format(call, API_JSON | API_CSV) == API_CSV;
    store_page page = {board->name, json_integer_or(call->query, "offset", 0),
                       json_integer_or(call->query, "limit", is_csv ? INT32_MAX : DEFAULT_PAGE)};
    /* A whole board may be long, and moves should not wait behind it. */
    if (page.limit == INT32_MAX && api_is_hurried()) {
        return api_refusal(refuse_for_now(&call->problem));
    }
    if (!line_read(json_text_or(call->query, "name", ""), "name", MOST_NAME_CHARACTERS,
                   page.name_part, &call->problem)) {
        return API_REFUSED;
    }
    json_t *marks = marks_read(call, board);
    json_t *rows = marks ? standings_read(call->store, &page, &call->problem) : NULL;
    if (!rows) {
        json_decref(marks);
        return API_REFUSED;
    }
    marks_name_copies(marks, rows);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_array_set_new(rows, i, style.show_row(json_array_get(rows, i), board));
    }
    return api_rows(call,
                    json_pack("{ss* si so sI so}", "season", style.season, "cards", board->size,
                              "players", rows, "player_count", (json_int_t)page.entry_count,
                              "house", marks),
                    "players", style.columns);
}

static json_t *match_row(const json_t *entry, const card_board *board) {
    (void)board;
    store_form form = store_form_of(entry);
    return json_pack("{sO sO sO sO sf sf sO sb sO}", "rank", json_object_get(entry, "rank"),
                     "best_rank", json_object_get(entry, "best_rank"), "worst_rank",
                     json_object_get(entry, "worst_rank"), "name", json_object_get(entry, "name"),
                     "mean", form.mean, "margin", form.margin, "games",
                     json_object_get(entry, "games"), "provisional", form.is_provisional, "matches",
                     json_object_get(entry, "ids"));
}

api_answer cards_show_match_board(api_call *call) {
    static const char *const columns[] = {
        "rank", "name", "mean", "margin", "games", "provisional", "best_rank", "worst_rank", NULL};
    card_board board;
    if (!match_board_read(call->query, &board, &call->problem) ||
        !host_settle_overdue(call->host, (store_scope){.ranked = true}, &call->problem)) {
        return API_REFUSED;
    }
    return show_board(call, &board, (board_style){match_row, columns});
}

static json_t *strategy_row(const json_t *entry, const card_board *board) {
    int64_t score = json_integer_or(entry, "score", 0);
    int64_t total = board->is_priced ? json_integer_or(entry, "total", 0) : score;
    uint32_t answers = parlor_cards_house_totals(board->size, PARLOR_STRATEGY_BEST).answers;
    json_t *row = json_pack(
        "{sO sO sI sf sO sO sO sO?}", "rank", json_object_get(entry, "rank"), "name",
        json_object_get(entry, "name"), "total", (json_int_t)total, "mean", (double)total / answers,
        "worst", json_object_get(entry, "worst"), "sha256", json_object_get(entry, "sha256"),
        "submitted_at", json_object_get(entry, "submitted_at"), "same_as",
        json_object_get(entry, "same_as"));
    if (board->is_priced) {
        cost_add_to(row, (uint64_t)score, answers);
    }
    return row;
}

#define TREE_COLUMNS "total", "mean", "worst", "sha256", "submitted_at", "same_as", NULL

api_answer cards_show_strategy_board(api_call *call) {
    static const char *const plain[] = {"rank", "name", TREE_COLUMNS};
    static const char *const priced[] = {"rank", "name", "cost", "mean_cost", TREE_COLUMNS};
    card_board board;
    season month;
    if (!strategy_board_read(call, call->query, &board, &month)) {
        return API_REFUSED;
    }
    return show_board(call, &board,
                      board.is_priced ? (board_style){strategy_row, priced, month.name}
                                      : (board_style){strategy_row, plain});
}
