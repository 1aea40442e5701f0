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

/* The strategy has been checked. NULL if memory ran out. */
house *house_new(const card_kernel *kernel, opening_book book, parlor_strategy strategy);
void house_free(house *player);

parlor_hand house_opening(house *player);

/* Where the house stands in its book before the first guess. */
book_index house_first_index(const house *player);

/* The guess after `made` others, once `candidates` has seen the position's, of which there are
 * some. */
parlor_hand house_guess(house *player, book_index index, size_t made);

/* As the public functions of the same names. The position and the answer have been checked. */
parlor_status house_advise(house *player, const position *at, parlor_advice *advice,
                           parlor_error *error);
parlor_status house_solve(house *player, parlor_hand answer, parlor_solution *solution,
                          parlor_error *error);
parlor_status house_play_all(house *player, parlor_cards_visitor *visit, void *context,
                             parlor_error *error);
parlor_status house_tree(house *player, parlor_tree_writer *write, void *context,
                         parlor_error *error);
parlor_status house_score(house *player, parlor_cards_score *score, parlor_error *error);
