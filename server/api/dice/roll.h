/* POST /v1/dice/roll: one throw, with the fate of every die. */
#pragma once

#include "core/call.h"

api_handler dice_roll;
