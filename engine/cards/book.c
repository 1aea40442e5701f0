#include "cards/book.h"

#include <endian.h>
#include <string.h>

#include "common/embedded.h"

extern const embedded_file card_books[]; /* in order of name, and so of size */

enum {
    CARD_BITS = 6,
    FEEDBACK_BITS = 13,
    FEEDBACK_SHIFT = MAX_CARDS * CARD_BITS,
    BELOW_SHIFT = FEEDBACK_SHIFT + FEEDBACK_BITS,
};
_Static_assert(FEEDBACK_CODES <= 1 << FEEDBACK_BITS, "a feedback_code must fit its field");

static uint64_t read_word(const opening_book *book, size_t index) {
    uint64_t word;
    memcpy(&word, book->bytes + index * BOOK_WORD_BYTES, sizeof word);
    return le64toh(word);
}

static void write_word(uint64_t value, uint8_t word[BOOK_WORD_BYTES]) {
    uint64_t ordered = htole64(value);
    memcpy(word, &ordered, sizeof ordered);
}

opening_book book_built_in(int size) {
    return (opening_book){size, (const uint8_t *)card_books[size - 1].start};
}

parlor_cards_totals book_totals(const opening_book *book, parlor_strategy strategy) {
    uint64_t word = read_word(book, strategy);
    return (parlor_cards_totals){.answers = (uint32_t)hands_possible(book->size),
                                 .guesses = (uint32_t)word,
                                 .worst = (uint32_t)(word >> 32)};
}

parlor_hand book_guess(const opening_book *book, book_page page) {
    uint64_t word = read_word(book, page);
    parlor_hand guess = {0};
    for (int i = 0; i < book->size; i++) {
        guess = hand_with(guess, (int)(word >> i * CARD_BITS & ((1 << CARD_BITS) - 1)));
    }
    return guess;
}

/* The first page that is not this one or below it. */
static book_page page_after(const opening_book *book, book_page page) {
    return page + 1 + (size_t)(read_word(book, page) >> BELOW_SHIFT);
}

book_page book_turn(const opening_book *book, book_page page, parlor_hand guess,
                    feedback_code feedback) {
    if (page == OFF_BOOK || book_guess(book, page).cards != guess.cards) {
        return OFF_BOOK;
    }
    book_page end = page_after(book, page);
    for (book_page next = page + 1; next < end; next = page_after(book, next)) {
        if ((read_word(book, next) >> FEEDBACK_SHIFT & ((1 << FEEDBACK_BITS) - 1)) == feedback) {
            return next;
        }
    }
    return OFF_BOOK;
}

void book_write_totals(parlor_cards_totals totals, uint8_t word[BOOK_WORD_BYTES]) {
    write_word((uint64_t)totals.worst << 32 | totals.guesses, word);
}

void book_write_position(feedback_code feedback, parlor_hand guess, size_t below,
                         uint8_t word[BOOK_WORD_BYTES]) {
    uint64_t value = (uint64_t)below << BELOW_SHIFT | (uint64_t)feedback << FEEDBACK_SHIFT;
    for (int i = 0; guess.cards; i++) {
        value |= (uint64_t)hand_take(&guess) << i * CARD_BITS;
    }
    write_word(value, word);
}
