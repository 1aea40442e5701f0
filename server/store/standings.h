/* Results of ranked sessions, and the leaderboards made of them. Lower scores are better.
 *
 * Every move of a ranked session stores its result as if it were abandoned there and then. However
 * the session ends, that result is closed and counts, so walking away gains nothing.
 *
 * These boards have tables of their own, beside `entries`, because 1.0 nodes write to them too. */
#pragma once

#include <stddef.h>

#include "store/entries.h"

/* A standing is over a player's last five results, and is provisional with fewer. */
enum { RESULTS_COUNTED = 5 };

typedef struct store_standing {
    int64_t player;
    bool provisional;
    double mean;
    double margin; /* 1.96 standard errors */
    int64_t games;
    char name[NAME_SIZE];
    int64_t rank;
    int64_t best_rank; /* that it could have, were each true mean anywhere within its margin */
    int64_t worst_rank;
    char session_ids[RESULTS_COUNTED][ID_SIZE]; /* newest first */
    size_t session_count;
} store_standing;

typedef struct store_board_page {
    const char *board;
    int64_t offset;
    int64_t limit;
    void (*read)(void *context, const store_standing *standing);
    void *context;
    char name_part[NAME_SIZE]; /* unless empty, only names that hold this are read */
    int64_t player_count;      /* set to that of the whole board */
} store_board_page;

/* Reads standings in order: the provisional last, and each group by mean + margin. */
store_status store_read_board(store *store, store_board_page *page);
