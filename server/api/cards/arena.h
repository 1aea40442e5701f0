/* Ranked play: who may open a match, and the leaderboards, one for each size of hand. */
#pragma once

#include "core/call.h"

bool cards_prepare_match(api_call *call, json_t *options, new_session *wanted);
api_handler cards_show_leaderboard;
