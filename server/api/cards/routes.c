#include "cards/routes.h"

#include "cards/arena.h"
#include "cards/calls.h"
#include "cards/game.h"
#include "cards/guesser.h"
#include "cards/match.h"
#include "cards/scorecard.h"
#include "core/sessions.h"

#define GAMES "/v1/cards/games"
#define GUESSERS "/v1/cards/guessers"
#define MATCHES "/v1/cards/matches"

static limit card_guesses = {"card_guesses", PARLOR_CARDS_MAX_GUESSES};
static limit match_games = {"match_games", MOST_MATCH_GAMES};

/* Only advice needs the compute pool: a client's poor guesses can leave half a million candidates.
 */
static const api_route routes[] = {
    {"POST", GAMES, api_create_session, HTTP_MOVES, &card_game_kind},
    {"GET", GAMES "/{id}", api_show_session, HTTP_MOVES, &card_game_kind},
    {"DELETE", GAMES "/{id}", api_delete_session, HTTP_MOVES, &card_game_kind},
    {"GET", GAMES "/{id}/record", api_show_record, HTTP_MOVES, &card_game_kind},
    {"POST", GAMES "/{id}/guesses", api_make_move, HTTP_MOVES, &card_game_kind},
    {"POST", GAMES "/{id}/resign", api_make_move, HTTP_MOVES, &card_game_kind},

    {"POST", GUESSERS, api_create_session, HTTP_MOVES, &card_guesser_kind},
    {"GET", GUESSERS "/{id}", api_show_session, HTTP_MOVES, &card_guesser_kind},
    {"DELETE", GUESSERS "/{id}", api_delete_session, HTTP_MOVES, &card_guesser_kind},
    {"GET", GUESSERS "/{id}/record", api_show_record, HTTP_MOVES, &card_guesser_kind},
    {"POST", GUESSERS "/{id}/feedback", api_make_move, HTTP_MOVES, &card_guesser_kind},
    {"POST", GUESSERS "/{id}/resign", api_make_move, HTTP_MOVES, &card_guesser_kind},

    {"POST", MATCHES, cards_create_match, HTTP_MOVES, &card_match_kind},
    {"GET", MATCHES "/{id}", api_show_session, HTTP_BULK, &card_match_kind},
    {"DELETE", MATCHES "/{id}", api_delete_session, HTTP_BULK, &card_match_kind},
    {"GET", MATCHES "/{id}/record", api_show_record, HTTP_BULK, &card_match_kind},
    {"POST", MATCHES "/{id}/rounds", api_make_move, HTTP_BULK, &card_match_kind},
    {"POST", MATCHES "/{id}/resign", api_make_move, HTTP_BULK, &card_match_kind},
    {"GET", "/v1/cards/leaderboard", cards_show_leaderboard, HTTP_MOVES},

    {"POST", "/v1/cards/feedback", cards_give_feedback, HTTP_LOOP},
    {"POST", "/v1/cards/advice", cards_advise, HTTP_COMPUTE},
    {"POST", "/v1/cards/solve", cards_solve, HTTP_MOVES},
    {0},
};

const api_module cards_module = {routes, (limit *const[]){&card_guesses, &match_games, NULL}};
