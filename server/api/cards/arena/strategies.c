#include "cards/arena/strategies.h"

#include <stdio.h>
#include <stdlib.h>

#include "cards/fields.h"
#include "cards/prices.h"
#include "cards/routes.h"
#include "cards/scores.h"
#include "common/array.h"
#include "contest/entry.h"

bool strategy_board_read(api_call *call, const json_t *fields, card_board *board, season *month) {
    const char *typed = json_text_or(fields, "season", NULL);
    *board = (card_board){.is_priced = typed != NULL};
    if (!hand_size_read(fields, &board->size, &call->problem)) {
        return false;
    }
    if (!typed) {
        snprintf(board->name, sizeof board->name, "trees/%d", board->size);
        return true;
    }
    if (!priced_size_check(board->size, &call->problem) || !season_read(call, typed, month)) {
        return false;
    }
    season_name_board(month->name, board->size, board->name);
    board->prices = month->prices;
    return true;
}

/* Contests */

json_t *cards_open_contest(const json_t *options, problem *problem) {
    int size;
    char seed[HEX32_SIZE];
    token_draw(seed);
    return hand_size_read(options, &size, problem) ? deck_open(options, size, seed, problem) : NULL;
}

static bool read_contest_board(const char *id, const json_t *puzzle, card_board *board,
                               problem *problem) {
    snprintf(board->name, sizeof board->name, "%s", id);
    board->is_priced = deck_prices(puzzle, &board->prices);
    return hand_size_read(json_object_get(puzzle, "options"), &board->size, problem);
}

bool cards_name_contest_copies(api_call *call, const json_t *puzzle, json_t *rows) {
    if (json_array_size(rows) == 0) {
        return true;
    }
    card_board board;
    json_t *marks = read_contest_board(call->id, puzzle, &board, &call->problem)
                        ? marks_read(call, &board)
                        : NULL;
    marks_name_copies(marks, rows);
    json_decref(marks);
    return marks != NULL;
}

/* Scoring */

static bool is_given(const json_t *request, const char *pointer) {
    const json_t *field = json_object_get(request, pointer + 1);
    return field && !json_is_false(field);
}

static bool check_conflicts(const json_t *request, problem *problem) {
    static const struct {
        const char *field;
        const char *excluded;
        const char *reason;
    } conflicts[] = {
        {"/contest", "/ranked", "To enter both, send the tree twice."},
        {"/contest", "/prices", "A contest has its own deck."},
        {"/contest", "/season", "A contest has its own deck."},
        {"/prices", "/season", "A season has its own prices."},
        {"/prices", "/ranked", "Your own prices are for practice; to be ranked, name a `season`."},
    };
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        if (is_given(request, conflicts[i].field) && is_given(request, conflicts[i].excluded)) {
            return refuse_field(problem, conflicts[i].excluded, "Give `%s` or `%s`, not both. %s",
                                conflicts[i].field + 1, conflicts[i].excluded + 1,
                                conflicts[i].reason);
        }
    }
    return !is_given(request, "/name") || is_given(request, "/contest") ||
           refuse_field(problem, "/name",
                        "A `name` is for an entry in a contest. The board shows the player's.");
}

static bool enter_contest(api_call *call, card_board *board, store_entry *entry) {
    entry_request request = {CARD_STRATEGY, &call->caller, call->body};
    json_t *puzzle = entry_for_contest(call->host, request, entry, &(int64_t){0}, &call->problem);
    bool entered = puzzle && read_contest_board(entry->board, puzzle, board, &call->problem);
    json_decref(puzzle);
    return entered &&
           (json_integer_or(call->body, "cards", board->size) == board->size ||
            refuse_field(&call->problem, "/cards",
                         "This contest is for hands of %d. Leave `cards` out.", board->size));
}

/* Leaves the entry's rule as ENTRY_NONE if the tree is only to be scored. */
static bool read_entry(api_call *call, card_board *board, store_entry *entry) {
    problem *problem = &call->problem;
    if (is_given(call->body, "/contest")) {
        return enter_contest(call, board, entry);
    }
    season month = {.is_open = true};
    if (!strategy_board_read(call, call->body, board, &month)) {
        return false;
    }
    if (is_given(call->body, "/prices")) {
        board->is_priced = true;
        return priced_size_check(board->size, problem) &&
               prices_read(json_object_get(call->body, "prices"), &board->prices, problem);
    }
    if (!is_given(call->body, "/ranked")) {
        return true;
    }
    return entry_for_board(&call->caller, ENTRY_OPEN, board->name, entry, problem) &&
           (month.is_open ||
            refuse(problem, 409, "season_closed",
                   "The season %s is over, and its board is final. This month's deck is at "
                   "/v1/cards/seasons/current. Without `ranked`, a past deck still gives a score.",
                   month.name));
}

/* What a row shows beside its score. */
static char *print_detail(api_call *call, const store_entry *entry,
                          const parlor_cards_score *score) {
    json_t *detail =
        entry->rule == ENTRY_CONTEST
            ? json_object()
            : json_pack("{si si so}", "total", score->totals.guesses, "worst", score->totals.worst,
                        "submitted_at", json_time(store_now(call->store)));
    json_object_set_new(detail, "sha256", json_string(score->sha256));
    char *text = json_print(detail);
    json_decref(detail);
    return text;
}

/* The house plays the deck first, so that a board with a row on it never waits for that. */
static bool submit(api_call *call, const card_board *board, store_entry *entry,
                   const parlor_cards_score *score, json_t *reply) {
    json_t *marks = marks_read(call, board);
    if (!marks) {
        return false;
    }
    json_decref(marks);
    char *detail = print_detail(call, entry, score);
    store_submission submission = {entry, .detail = detail, .sha256 = score->sha256};
    submission.score = board->is_priced ? (int64_t)parlor_cards_cost(score, &board->prices)
                                        : score->totals.guesses;
    bool entered = entry_submit(call->host, &call->caller, &submission, &call->problem);
    json_object_set_new(reply, "rank", json_integer(submission.rank));
    json_object_set_new(reply, "best", json_integer(submission.best));
    free(detail);
    return entered;
}

api_answer cards_score_strategy(api_call *call) {
    card_board board;
    store_entry entry = {ENTRY_NONE};
    if (!check_conflicts(call->body, &call->problem) || !read_entry(call, &board, &entry)) {
        return API_REFUSED;
    }
    const json_t *tree = json_object_get(call->body, "tree");
    parlor_cards_score score;
    if (!tree_score(board.size, json_string_value(tree), json_string_length(tree), &score,
                    &call->problem)) {
        problem_point(&call->problem, "/tree");
        return API_REFUSED;
    }
    json_t *reply =
        strategy_score_to_json(board.size, &score, board.is_priced ? &board.prices : NULL);
    if (entry.rule != ENTRY_NONE && !submit(call, &board, &entry, &score, reply)) {
        json_decref(reply);
        return API_REFUSED;
    }
    return api_json(reply);
}
