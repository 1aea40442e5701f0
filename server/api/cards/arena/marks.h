/* The house's marks: what its strategies score on a board, and which rows are copies of them. */
#pragma once

#include <parlor/cards.h>

#include "core/call.h"

/* The game that a board is for. */
typedef struct card_board {
    char name[BOARD_SIZE]; /* in the store */
    int size;              /* of a hand */
    bool is_priced;
    parlor_prices prices;
} card_board;

/* [{"strategy", "total", "mean", "worst", "optimal"}]. On a priced deck each also has its cost and
 * its `sha256`. Those are played once and then stored, and a hurried call is refused for now. */
json_t *marks_read(api_call *call, const card_board *board);

/* Sets `same_as` to "house" in each row whose `sha256` is that of one of the house's trees. */
void marks_name_copies(const json_t *marks, json_t *rows);
