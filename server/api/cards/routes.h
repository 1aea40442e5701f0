/* What the card files give to the list of routes, and that to the server. */
#pragma once

#include "core/call.h"

extern const api_module cards_module;

extern const session_kind card_game_kind;
extern const session_kind card_guesser_kind;

/* Its options are `cards`, and either `games` or the `player` of a ranked match. */
extern const session_kind card_match_kind;

/* The calls that need no session. */
api_handler cards_give_feedback;
api_handler cards_advise;
api_handler cards_solve;
api_handler cards_check;

/* The boards. */
#define CARD_STRATEGY "card_strategy" /* as a kind of contest */
bool cards_prepare_match(api_call *call, json_t *options, new_session *wanted);
json_t *cards_open_contest(const json_t *options, problem *problem);
bool cards_name_contest_copies(api_call *call, const json_t *puzzle, json_t *rows);
api_handler cards_score_strategy;
api_handler cards_show_match_board;
api_handler cards_show_strategy_board;
api_handler cards_show_season;
api_handler cards_list_winners;
