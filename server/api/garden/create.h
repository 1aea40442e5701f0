/* Creating a garden game, which for a daily garden means finding the day's seed. */
#pragma once

#include "core/call.h"

api_handler garden_create_game;
