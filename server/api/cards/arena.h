/* Ranked play: who may open a match, and the leaderboards, one for each size of hand. */
#pragma once

#include "core/call.h"

api_handler cards_create_match;
api_handler cards_show_leaderboard;
