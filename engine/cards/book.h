/* The opening book of `best`: the top of its tree of play, as found by tools/book.
 *
 * There is a file for each size of hand, made of 64-bit little-endian words. First come the totals
 * of each strategy, in the order of parlor_strategy:
 *
 *     | worst: 32 | guesses: 32 |
 *
 * Then come the positions, each followed by all that lie below it, so a look-up steps from sibling
 * to sibling and reads the bytes where they are:
 *
 *     | positions below: 21 | the feedback that leads here: 13 | the guess: 5 cards of 6 |
 *
 * A position is left out only if the live search plays it, and all below it, as well and quickly.
 */
#pragma once

#include "cards/feedback.h"

enum { BOOK_WORD_BYTES = 8 };

/* Up to this size of hand, tools/book proves that no strategy beats the book. */
enum { LARGEST_PROVED_SIZE = 2 };

typedef struct opening_book {
    int size; /* of a hand */
    const uint8_t *bytes;
} opening_book;

/* The index of a position's word. */
typedef size_t book_page;

enum { OFF_BOOK = 0, BOOK_OPENING = PARLOR_STRATEGY_COUNT };

/* The one compiled in, for a size from 1 to 5. */
opening_book book_built_in(int size);

parlor_cards_totals book_totals(const opening_book *book, parlor_strategy strategy);

/* The page must not be OFF_BOOK. */
parlor_hand book_guess(const opening_book *book, book_page page);

/* Where a guess and its feedback lead. Once off the book, always off it. */
book_page book_turn(const opening_book *book, book_page page, parlor_hand guess,
                    feedback_code feedback);

void book_write_totals(parlor_cards_totals totals, uint8_t word[BOOK_WORD_BYTES]);
void book_write_position(feedback_code feedback, parlor_hand guess, size_t below,
                         uint8_t word[BOOK_WORD_BYTES]);
