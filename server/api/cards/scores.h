/* What a whole strategy scores, or why it cannot be scored, as the API and the command say it. */
#pragma once

#include <parlor/cards.h>

#include "base/problem.h"

/* Adds `cost` and `mean_cost`. */
void cost_add_to(json_t *object, uint64_t cost, uint32_t answers);

/* [{"guesses", "games"}], from the games that took each number of guesses up to `most`. */
json_t *histogram_to_json(const uint32_t *games, int most);

/* {"cards", "answers", "total", "mean", "worst", "histogram", "sha256"}, and the cost unless
 * `prices` is NULL. */
json_t *strategy_score_to_json(int size, const parlor_cards_score *score,
                               const parlor_prices *prices);

/* Scores a tree, or refuses it as `bad_strategy` with its `line`. */
bool tree_score(int size, const char *tree, size_t length, parlor_cards_score *score,
                problem *problem);

/* Adds " The position is …" to a refusal. */
void problem_add_position(problem *problem, const parlor_clue *history, size_t length);
