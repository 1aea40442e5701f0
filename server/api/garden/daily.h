/* The daily garden: its date, everyone's results, and a player's streak. */
#pragma once

#include "contest/daily.h"
#include "core/call.h"

/* Reads which daily garden is meant. `pointer` names the field with the date, which this rewrites
 * in its canonical form. */
bool garden_read_daily(api_call *call, json_t *fields, const char *pointer, daily_puzzle *puzzle);

api_handler garden_show_daily;

bool garden_describe_player(api_call *call, json_t *view);
