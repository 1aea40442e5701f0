/* A match's games as they stand: the answers, the guesses of each round, and the scores.
 *
 *                 game 0   game 1   game 2
 *     answers     3C 4H    9D KS    2C 2H
 *     rounds[0]   5C JD    5C JD    5C JD
 *     rounds[1]   3C 4H    9H KS    2C 3H      game 0 is solved, and scores 2
 *     rounds[2]            9D KS    2C 2D      game 1 scores 3, and game 2 is still open
 */
#pragma once

#include <parlor/cards.h>

#include "base/json.h"
#include "store/tables/entries.h"

enum { MOST_MATCH_GAMES = 1000, UNSOLVED_SCORE = PARLOR_CARDS_MAX_GUESSES + 1 };

typedef struct scorecard {
    size_t games;
    size_t rounds_played;
    bool resigned;
    parlor_hand *answers;
    parlor_hand *rounds[PARLOR_CARDS_MAX_GUESSES];
    uint8_t scores[MOST_MATCH_GAMES]; /* UNSOLVED_SCORE until the game is solved */
} scorecard;

/* Takes `answers`, which is from malloc(). */
void scorecard_init(scorecard *card, parlor_hand *answers, size_t games);
void scorecard_clear(scorecard *card);
size_t scorecard_bytes(const scorecard *card);

bool scorecard_is_open(const scorecard *card, size_t game);

/* Plays a round, which has a guess for each open game, while any is open. The card keeps the
 * pointer, and scorecard_clear() frees it; so a plain copy of a card can try a round out. */
void scorecard_play(scorecard *card, parlor_hand *round);

/* The match's result if it went no further. */
store_score scorecard_tally(const scorecard *card);

/* Sets `open` and, if that is empty, `score`. Returns whether it is. */
bool scorecard_add_progress(const scorecard *card, json_t *object);

json_t *scorecard_histories(const scorecard *card);
