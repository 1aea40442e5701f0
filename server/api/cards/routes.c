#include "cards/routes.h"

#include "cards/arena/scorecard.h"

static limit card_guesses = {"card_guesses", PARLOR_CARDS_MAX_GUESSES};
static limit match_games = {"match_games", MOST_MATCH_GAMES};
static limit strategy_bytes = {"strategy_bytes", 32 << 20, 1 << 10, 1 << 30,
                               "size of a body that holds a card strategy"};

static const api_kind games = {&card_game_kind, "/v1/cards/games", WORK_MOVES};
static const api_kind guessers = {&card_guesser_kind, "/v1/cards/guessers", WORK_MOVES};
static const api_kind matches = {&card_match_kind, "/v1/cards/matches", WORK_BULK,
                                 cards_prepare_match};

/* Advice needs the compute crew, as poor guesses can leave half a million candidates. */
static const api_route routes[] = {
    {"GET", "/v1/cards/leaderboard", cards_show_match_board, WORK_MOVES, .tagged = true},
    {"GET", "/v1/cards/strategies", cards_show_strategy_board, WORK_MOVES, .tagged = true},
    {"GET", "/v1/cards/seasons", cards_list_winners, WORK_MOVES, .tagged = true},
    {"GET", "/v1/cards/seasons/{season}", cards_show_season, WORK_MOVES, .tagged = true},
    {"POST", "/v1/cards/strategies", cards_score_strategy, WORK_COMPUTE,
     .body_bytes = &strategy_bytes, .takes_key = true},

    {"POST", "/v1/cards/feedback", cards_give_feedback, WORK_LOOP},
    {"POST", "/v1/cards/advice", cards_advise, WORK_COMPUTE},
    {"POST", "/v1/cards/solve", cards_solve, WORK_MOVES},
    {"POST", "/v1/cards/check", cards_check, WORK_LOOP},
    {0},
};

const api_module cards_module = {
    (const api_kind *const[]){&games, &guessers, &matches, NULL},
    routes,
    (limit *const[]){&card_guesses, &match_games, &strategy_bytes, NULL},
    (const api_puzzle[]){{"card_game", "CardGameOptions", &games, .shows_opening = true},
                         {CARD_STRATEGY,
                          "CardStrategyContestOptions",
                          NULL,
                          cards_open_contest,
                          cards_name_contest_copies,
                          {"sha256", "same_as"},
                          .shows_opening = true},
                         {0}},
};
