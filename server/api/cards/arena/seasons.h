/* Seasons: each month in UTC has a priced deck, drawn from the store's key, and its own boards. */
#pragma once

#include <parlor/cards.h>

#include "core/call.h"

enum { SEASON_NAME_SIZE = sizeof "2027-01" };

typedef struct season {
    char name[SEASON_NAME_SIZE];
    int64_t closes_at;
    bool is_open;
    parlor_prices prices;
} season;

/* Reads a month such as "2027-01", or "current". One that has not begun is `not_found`. A refusal
 * points at `/season`. */
bool season_read(api_call *call, const char *typed, season *found);

void season_name_board(const char *name, int size, char board[BOARD_SIZE]);
