#include "contest/daily.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"

#define BOARD_PREFIX "daily/"

/* How far the first and the last time zones are from UTC. */
#define MOST_AHEAD (14 * HOUR)
#define MOST_BEHIND (12 * HOUR)

int64_t daily_latest_date(int64_t now) {
    return (now + MOST_AHEAD) / DAY * DAY;
}

static int64_t earliest_current_date(int64_t now) {
    return (now - MOST_BEHIND) / DAY * DAY;
}

/* Boards sort by their dates. */
static void name_board(const daily_puzzle *puzzle, char board[BOARD_SIZE]) {
    char date[TIME_TEXT_SIZE];
    clock_print(puzzle->date, date);
    snprintf(board, BOARD_SIZE, BOARD_PREFIX "%.*s/%s", DATE_LENGTH, date, puzzle->variant);
}

void daily_enter(const daily_puzzle *puzzle, int64_t now, new_session *wanted) {
    if (wanted->caller->player.number && puzzle->date >= earliest_current_date(now)) {
        wanted->entry = (store_entry){ENTRY_OPEN, .counts_until = puzzle->date + DAY + MOST_BEHIND};
        name_board(puzzle, wanted->entry.board);
    }
}

typedef struct results {
    const char *unit;
    json_t *histogram;
    json_int_t played;
    json_int_t won;
} results;

static void add_score(void *context, bool won, int64_t score, int64_t entries) {
    results *results = context;
    results->played += entries;
    if (won) {
        results->won += entries;
        json_array_append_new(
            results->histogram,
            json_pack("{sI sI}", results->unit, (json_int_t)score, "players", (json_int_t)entries));
    }
}

json_t *daily_results(store *store, const daily_puzzle *puzzle, const char *unit,
                      problem *problem) {
    char board[BOARD_SIZE];
    name_board(puzzle, board);
    results results = {unit, json_array()};
    if (store_count_scores(store, board, add_score, &results) == STORE_UNAVAILABLE) {
        json_decref(results.histogram);
        (void)refuse_unavailable(problem);
        return NULL;
    }
    return json_pack("{sI sI so}", "played", results.played, "won", results.won, "histogram",
                     results.histogram);
}

typedef struct runs {
    int64_t must_reach;
    int64_t last_date;
    int64_t length; /* of the run that ends there */
    int64_t longest;
} runs;

static void add_board(void *context, const char *board, bool won) {
    runs *runs = context;
    int64_t date;
    if (!won || strncmp(board, BOARD_PREFIX, strlen(BOARD_PREFIX)) != 0 ||
        !clock_parse_date(board + strlen(BOARD_PREFIX), DATE_LENGTH, &date) ||
        date == runs->last_date) {
        return;
    }
    runs->length = date == runs->last_date + DAY ? runs->length + 1 : 1;
    runs->last_date = date;
    if (date >= runs->must_reach && runs->length > runs->longest) {
        runs->longest = runs->length;
    }
}

bool daily_streak(store *store, int64_t player, int64_t *streak, problem *problem) {
    runs runs = {earliest_current_date(store_now(store)) - DAY};
    store_status status = store_read_boards_of(store, player, add_board, &runs);
    *streak = runs.longest;
    return status != STORE_UNAVAILABLE || refuse_unavailable(problem);
}
