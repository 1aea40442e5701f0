/* The house as a player: a strategy, with the kernel and the book that it plays by. The public
 * functions use the fastest kernel and the built-in book; tests and tools may choose others. */
#pragma once

#include "cards/book.h"
#include "cards/candidates.h"
#include "cards/sample.h"
#include "cards/splitter.h"

/* For one thread at a time. About 80 KB, whatever the position. */
typedef struct house {
    parlor_strategy strategy;
    opening_book book;
    splitter *split;
    hand_sample candidates;
} house;

/* NULL if memory ran out. */
house *house_new(const card_kernel *kernel, opening_book book, parlor_strategy strategy);
void house_free(house *player);

parlor_hand house_opening(const house *player);

/* Where the house stands in its book before the first guess. */
book_page house_first_page(const house *player);

/* Any later guess, once `candidates` has seen those of the position, of which there are some. */
parlor_hand house_guess(house *player, book_page page);

/* As the public functions of the same names. The position and the answer have been checked. */
parlor_status house_advise(house *player, const position *at, parlor_advice *advice,
                           parlor_error *error);
parlor_status house_solve(house *player, parlor_hand answer, parlor_solution *solution,
                          parlor_error *error);
parlor_status house_play_all(house *player, parlor_cards_visitor *visit, void *context,
                             parlor_error *error);
parlor_status house_tree(house *player, parlor_tree_writer *write, void *context,
                         parlor_error *error);

/* Plays every answer, and adds up. */
parlor_status house_measure(house *player, parlor_cards_totals *totals, parlor_error *error);
