/* Creating a garden game, which for a daily garden means finding the day's seed. */
#pragma once

#include "core/call.h"

bool garden_prepare_game(api_call *call, json_t *options, new_session *wanted);
