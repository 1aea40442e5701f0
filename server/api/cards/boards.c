/* The two leaderboards, of ranked matches and of whole strategies, and getting onto each. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/line.h"
#include "cards/fields.h"
#include "cards/routes.h"
#include "contest/entry.h"
#include "contest/standings.h"
#include "store/tables/form.h"

enum { DEFAULT_PAGE = 50 };

/* By the size of a hand. These names are in the store. */
static const char *const match_boards[] = {NULL,      "cards/1", "cards/2",
                                           "cards/3", "cards/4", "cards/5"};
static const char *const strategy_boards[] = {NULL,      "trees/1", "trees/2",
                                              "trees/3", "trees/4", "trees/5"};

/* Getting onto a board */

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
    int size;
    if (!check_ranked_options(options, &call->problem) ||
        !hand_size_read(options, &size, &call->problem) ||
        !entry_for_board(&call->caller, ENTRY_RANKED, match_boards[size], &wanted->entry,
                         &call->problem)) {
        return false;
    }
    json_object_set_new(options, "player", json_string(call->caller.player.name));
    wanted->created_at = store_now(call->store);
    wanted->deadline = wanted->created_at + HOUR;
    return true;
}

json_t *cards_settle_contest(const json_t *options, problem *problem) {
    int size;
    return hand_size_read(options, &size, problem) ? json_pack("{si}", "cards", size) : NULL;
}

static bool enter_contest(api_call *call, store_entry *entry, int *size) {
    entry_request request = {CARD_STRATEGY, &call->caller, call->body};
    json_t *puzzle = entry_for_contest(call->host, request, entry, &(int64_t){0}, &call->problem);
    bool entered =
        puzzle && hand_size_read(json_object_get(puzzle, "options"), size, &call->problem);
    json_decref(puzzle);
    return entered && (json_integer_or(call->body, "cards", *size) == *size ||
                       refuse_field(&call->problem, "/cards",
                                    "This contest is for hands of %d. Leave `cards` out.", *size));
}

/* Leaves the entry's rule as ENTRY_NONE if the tree is only to be scored. */
static bool read_entry(api_call *call, store_entry *entry, int *size) {
    problem *problem = &call->problem;
    bool ranked = json_boolean_or(call->body, "ranked", false);
    if (json_object_get(call->body, "contest")) {
        return ranked ? refuse_field(problem, "/ranked",
                                     "Give `contest` or `ranked`, not both. To enter both, send "
                                     "the tree twice.")
                      : enter_contest(call, entry, size);
    }
    if (json_object_get(call->body, "name")) {
        return refuse_field(problem, "/name",
                            "A `name` is for an entry in a contest. The board shows the player's.");
    }
    return hand_size_read(call->body, size, problem) &&
           (!ranked ||
            entry_for_board(&call->caller, ENTRY_OPEN, strategy_boards[*size], entry, problem));
}

static bool submit(api_call *call, store_entry *entry, const parlor_cards_score *score,
                   json_t *reply) {
    json_t *detail = json_pack("{ss}", "sha256", score->sha256);
    if (entry->rule != ENTRY_CONTEST) {
        json_object_update_new(detail,
                               json_pack("{si so}", "worst", score->totals.worst, "submitted_at",
                                         json_time(store_now(call->store))));
    }
    char *text = json_print(detail);
    store_submission submission = {entry, .score = score->totals.guesses, .detail = text};
    bool entered = entry_submit(call->host, &call->caller, &submission, &call->problem);
    json_object_set_new(reply, "rank", json_integer(submission.rank));
    free(text);
    json_decref(detail);
    return entered;
}

bool cards_score_strategy(api_call *call) {
    store_entry entry = {ENTRY_NONE};
    int size;
    if (!read_entry(call, &entry, &size)) {
        return false;
    }
    const json_t *tree = json_object_get(call->body, "tree");
    parlor_cards_score score;
    if (!tree_score(size, json_string_value(tree), json_string_length(tree), &score,
                    &call->problem)) {
        problem_point(&call->problem, "/tree");
        return false;
    }
    json_t *reply = strategy_score_to_json(size, &score, NULL);
    if (entry.rule != ENTRY_NONE && !submit(call, &entry, &score, reply)) {
        json_decref(reply);
        return false;
    }
    return api_reply(call, reply);
}

/* Showing a board */

static bool read_query(api_call *call, int *size, char name_part[NAME_SIZE]) {
    return hand_size_read(call->query, size, &call->problem) &&
           line_read(json_text_or(call->query, "name", ""), "name", MOST_NAME_CHARACTERS, name_part,
                     &call->problem);
}

static json_t *house_rows(int size) {
    json_t *house = json_array();
    for (parlor_method method = 0; method < PARLOR_METHOD_THRIFTY; method++) {
        parlor_strategy each = {method};
        parlor_cards_totals totals = parlor_cards_house_totals(size, each);
        json_array_append_new(house, json_pack("{ss si sf si sb}", "strategy",
                                               parlor_strategy_name(each), "total", totals.guesses,
                                               "mean", (double)totals.guesses / totals.answers,
                                               "worst", totals.worst, "optimal",
                                               parlor_cards_house_is_optimal(size, each)));
    }
    return house;
}

/* How one sort of board is shown. */
typedef struct board_style {
    const char *const *boards; /* by size */
    json_t *(*show_row)(const json_t *entry, int size);
    const char *const *columns;
} board_style;

static bool show_board(api_call *call, board_style style) {
    store_page page = {NULL, json_integer_or(call->query, "offset", 0),
                       json_integer_or(call->query, "limit", DEFAULT_PAGE)};
    int size;
    if (!read_query(call, &size, page.name_part)) {
        return false;
    }
    page.board = style.boards[size];
    json_t *rows = standings_read(call->store, &page, &call->problem);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_array_set_new(rows, i, style.show_row(json_array_get(rows, i), size));
    }
    return rows &&
           api_reply_rows(call,
                          json_pack("{si so sI so}", "cards", size, "players", rows, "player_count",
                                    (json_int_t)page.entry_count, "house", house_rows(size)),
                          "players", style.columns);
}

static json_t *match_row(const json_t *entry, int size) {
    (void)size;
    store_form form = store_form_of(entry);
    return json_pack("{sO sO sO sO sf sf sO sb sO}", "rank", json_object_get(entry, "rank"),
                     "best_rank", json_object_get(entry, "best_rank"), "worst_rank",
                     json_object_get(entry, "worst_rank"), "name", json_object_get(entry, "name"),
                     "mean", form.mean, "margin", form.margin, "games",
                     json_object_get(entry, "games"), "provisional", form.is_provisional, "matches",
                     json_object_get(entry, "ids"));
}

bool cards_show_match_board(api_call *call) {
    static const char *const columns[] = {
        "rank", "name", "mean", "margin", "games", "provisional", "best_rank", "worst_rank", NULL};
    return host_settle_overdue(call->host, (store_scope){.ranked = true}, &call->problem) &&
           show_board(call, (board_style){match_boards, match_row, columns});
}

static json_t *strategy_row(const json_t *entry, int size) {
    int64_t total = json_integer_or(entry, "score", 0);
    double answers = parlor_cards_house_totals(size, PARLOR_STRATEGY_BEST).answers;
    return json_pack("{sO sO sI sf sO sO sO}", "rank", json_object_get(entry, "rank"), "name",
                     json_object_get(entry, "name"), "total", (json_int_t)total, "mean",
                     (double)total / answers, "worst", json_object_get(entry, "worst"), "sha256",
                     json_object_get(entry, "sha256"), "submitted_at",
                     json_object_get(entry, "submitted_at"));
}

bool cards_show_strategy_board(api_call *call) {
    static const char *const columns[] = {"rank",  "name",   "total",        "mean",
                                          "worst", "sha256", "submitted_at", NULL};
    return show_board(call, (board_style){strategy_boards, strategy_row, columns});
}
