/* The house as a player: a strategy, with the kernel and the book that it plays by. The public
 * functions use the fastest kernel and the built-in book; tests and tools may choose others. */
#pragma once

#include "cards/candidates.h"
#include "cards/house/book.h"
#include "cards/house/sample.h"
#include "cards/house/thrifty.h"

/* For one thread at a time. About 80 KB whatever the position, and its list of prices. */
typedef struct house {
    parlor_method method;
    opening_book book;
    price_list *list; /* for `thrifty` alone */
    splitter *split;
    hand_sample candidates;
} house;

parlor_status strategy_check(parlor_strategy strategy, int size, parlor_error *error);

/* Checks the position and the strategy. The house is NULL after a failure. */
parlor_status house_open(const position *at, parlor_strategy strategy, house **player,
                         parlor_error *error);

/* The strategy has been checked. NULL if memory ran out. */
house *house_new(const card_kernel *kernel, opening_book book, parlor_strategy strategy);
void house_free(house *player);

parlor_hand house_opening(house *player);

/* Where the house stands in its book before the first guess. */
book_index house_first_index(const house *player);

/* The guess after `made` others, once `candidates` has seen the position's, of which there are
 * some. */
parlor_hand house_guess(house *player, book_index index, size_t made);

/* As parlor_cards_advise() for a checked position, and as parlor_cards_score_house(). */
parlor_status house_advise(house *player, const position *at, parlor_advice *advice,
                           parlor_error *error);
parlor_status house_score(house *player, parlor_cards_score *score, parlor_error *error);
