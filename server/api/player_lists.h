/* What a player has, a page at a time. These are handlers for the routes in players.c. */
#pragma once

#include "core/call.h"

api_handler players_list_sessions, players_list_contests, players_list_entries;

/* Adds a session to the list, and replies with its item. */
api_handler players_adopt_session;
