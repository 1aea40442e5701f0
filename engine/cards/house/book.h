/* The opening book of `best`: the top of its tree of play, as found by tools/book.
 *
 * There is a file for each size of hand, made of 64-bit little-endian words. First come five words
 * for `best` and five for `classic`: the strategy's totals, and the SHA-256 of its tree.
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

enum { BOOK_WORD_BYTES = 8, SUMMARY_WORDS = 5 };

/* The methods that a book sums up are the first ones, which need no prices. */
enum { SUMMARY_COUNT = PARLOR_METHOD_THRIFTY };

/* Up to this size of hand, tools/book proves that no strategy beats the book. */
enum { LARGEST_PROVED_SIZE = 2 };

typedef struct opening_book {
    int size; /* of a hand */
    const uint8_t *bytes;
} opening_book;

/* The index of a position's word. */
typedef size_t book_index;

enum { OFF_BOOK = 0, BOOK_OPENING = SUMMARY_COUNT * SUMMARY_WORDS };

/* The one compiled in, for a size from 1 to 5. */
opening_book book_built_in(int size);

parlor_cards_totals book_totals(const opening_book *book, parlor_method method);
void book_sha256(const opening_book *book, parlor_method method,
                 char text[PARLOR_SHA256_TEXT_SIZE]);

/* The index must not be OFF_BOOK. */
parlor_hand book_guess(const opening_book *book, book_index index);

/* Where a guess and its feedback lead. Once off the book, always off it. */
book_index book_turn(const opening_book *book, book_index index, parlor_hand guess,
                     feedback_code feedback);

void book_write_summary(parlor_method method, const parlor_cards_score *score, uint8_t *bytes);
void book_write_position(feedback_code feedback, parlor_hand guess, size_t below,
                         uint8_t word[BOOK_WORD_BYTES]);
