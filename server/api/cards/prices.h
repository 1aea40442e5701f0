/* A deck's prices, between JSON and the engine. */
#pragma once

#include <parlor/cards.h>

#include "base/problem.h"

/* Refuses, at `/cards`, a size of hand that is not played with prices. */
bool priced_size_check(int size, problem *problem);

/* Reads a list of 52 prices, which stood at `/prices`. */
bool prices_read(const json_t *given, parlor_prices *prices, problem *problem);

/* The `strategy` of a request that may have `prices`, which are read into `room`. */
bool priced_strategy_read(const json_t *request, int size, parlor_prices *room,
                          parlor_strategy *strategy, problem *problem);

json_t *prices_to_json(const parlor_prices *prices);

/* The deck of a game, a contest or a season that has this seed. */
parlor_prices prices_from_seed(const char *seed);

/* What a game and a contest of strategies begin with: {"options": {"cards", "priced"}, "opening":
 * {"prices"}}. Unless the options are `priced` that word is left out, and the opening is null. */
json_t *deck_open(const json_t *options, int size, const char *seed, problem *problem);

/* Reads the prices back from that. False if it has none. */
bool deck_prices(const json_t *opened, parlor_prices *prices);
