#include "cards/routes.h"

#include "cards/arena.h"
#include "cards/scorecard.h"

static limit card_guesses = {"card_guesses", PARLOR_CARDS_MAX_GUESSES};
static limit match_games = {"match_games", MOST_MATCH_GAMES};

static const api_kind games = {&card_game_kind, "/v1/cards/games", HTTP_MOVES};
static const api_kind guessers = {&card_guesser_kind, "/v1/cards/guessers", HTTP_MOVES};
static const api_kind matches = {&card_match_kind, "/v1/cards/matches", HTTP_BULK,
                                 cards_prepare_match};

/* Only advice needs the compute pool: poor guesses can leave half a million candidates. */
static const api_route routes[] = {
    {"GET", "/v1/cards/leaderboard", cards_show_leaderboard, HTTP_MOVES, .tagged = true},

    {"POST", "/v1/cards/feedback", cards_give_feedback, HTTP_LOOP},
    {"POST", "/v1/cards/advice", cards_advise, HTTP_COMPUTE},
    {"POST", "/v1/cards/solve", cards_solve, HTTP_MOVES},
    {"POST", "/v1/cards/check", cards_check, HTTP_LOOP},
    {0},
};

const api_module cards_module = {
    (const api_kind *const[]){&games, &guessers, &matches, NULL},
    routes,
    (limit *const[]){&card_guesses, &match_games, NULL},
    (const api_puzzle[]){{"card_game", "CardGameOptions", &games}, {0}},
};
