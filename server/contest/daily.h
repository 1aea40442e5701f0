/* Puzzles that change each day. A date is its beginning in UTC, and is current while it is that
 * date anywhere on Earth. A player's first game of each variant counts, if it is played by then. */
#pragma once

#include "session/host.h"

typedef struct daily_puzzle {
    int64_t date;
    char variant[32]; /* such as its level */
} daily_puzzle;

/* The latest date that has begun. */
int64_t daily_latest_date(int64_t now);

/* Gives a new session its entry, if it could count. */
void daily_enter(const daily_puzzle *puzzle, int64_t now, new_session *wanted);

/* {"played", "won", "histogram"} of the games that count. The histogram calls a score `unit`. */
json_t *daily_results(store *store, const daily_puzzle *puzzle, const char *unit, problem *problem);

/* The longest run of dates with a win that can still be added to, or reaches a current date. */
bool daily_streak(store *store, int64_t player, int64_t *streak, problem *problem);
