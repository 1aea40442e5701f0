/* A round of a match between JSON and a list of hands, one for each game. A game that the round
 * leaves out has the empty hand. */
#pragma once

#include "cards/arena/scorecard.h"

/* Reads a request's `guesses`, in any order. The caller frees. */
parlor_hand *round_read(const json_t *request, const scorecard *card, problem *problem);

/* Refuses a round that does not guess at exactly the open games. */
bool round_check(const parlor_hand *round, const scorecard *card, problem *problem);

/* [{"game", "guess"}] and [{"game", "feedback"}], in the order of the games. */
json_t *round_guesses(const parlor_hand *round, const scorecard *card);
json_t *round_results(const parlor_hand *round, const scorecard *card);
