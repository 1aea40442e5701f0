/* Whole strategies: scoring a tree, and entering it on a board, in a season or in a contest. */
#pragma once

#include "cards/arena/marks.h"
#include "cards/arena/seasons.h"

/* The board of strategies that the `cards` and `season` of some fields name. `month` is filled in
 * if the board is priced. */
bool strategy_board_read(api_call *call, const json_t *fields, card_board *board, season *month);
