/* The card calls that need no session. */
#pragma once

#include "core/call.h"

api_handler cards_give_feedback;
api_handler cards_advise;
api_handler cards_solve;
