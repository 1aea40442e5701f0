/* The calls about rules that need no game. */
#pragma once

#include "core/call.h"

api_handler garden_judge;
api_handler garden_explain;
api_handler garden_compare;
api_handler garden_generate;
api_handler garden_draw_rule;
api_handler garden_review;
