#include "cards/house/book.h"

#include <endian.h>
#include <sodium.h>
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

parlor_cards_totals book_totals(const opening_book *book, parlor_method method) {
    uint64_t word = read_word(book, (size_t)method * SUMMARY_WORDS);
    return (parlor_cards_totals){.answers = (uint32_t)hands_possible(book->size),
                                 .guesses = (uint32_t)word,
                                 .worst = (uint32_t)(word >> 32)};
}

static size_t sha256_offset(parlor_method method) {
    return ((size_t)method * SUMMARY_WORDS + 1) * BOOK_WORD_BYTES;
}

void book_sha256(const opening_book *book, parlor_method method,
                 char text[PARLOR_SHA256_TEXT_SIZE]) {
    sodium_bin2hex(text, PARLOR_SHA256_TEXT_SIZE, book->bytes + sha256_offset(method),
                   crypto_hash_sha256_BYTES);
}

parlor_hand book_guess(const opening_book *book, book_index index) {
    uint64_t word = read_word(book, index);
    parlor_hand guess = {0};
    for (int i = 0; i < book->size; i++) {
        guess = hand_with(guess, (int)(word >> i * CARD_BITS & ((1 << CARD_BITS) - 1)));
    }
    return guess;
}

/* The first index that is not this one or below it. */
static book_index index_after(const opening_book *book, book_index index) {
    return index + 1 + (size_t)(read_word(book, index) >> BELOW_SHIFT);
}

book_index book_turn(const opening_book *book, book_index index, parlor_hand guess,
                     feedback_code feedback) {
    if (index == OFF_BOOK || book_guess(book, index).cards != guess.cards) {
        return OFF_BOOK;
    }
    book_index end = index_after(book, index);
    for (book_index next = index + 1; next < end; next = index_after(book, next)) {
        if ((read_word(book, next) >> FEEDBACK_SHIFT & ((1 << FEEDBACK_BITS) - 1)) == feedback) {
            return next;
        }
    }
    return OFF_BOOK;
}

void book_write_summary(parlor_method method, const parlor_cards_score *score, uint8_t *bytes) {
    uint8_t *sha256 = bytes + sha256_offset(method);
    write_word((uint64_t)score->totals.worst << 32 | score->totals.guesses,
               sha256 - BOOK_WORD_BYTES);
    sodium_hex2bin(sha256, crypto_hash_sha256_BYTES, score->sha256, strlen(score->sha256), NULL,
                   NULL, NULL);
}

void book_write_position(feedback_code feedback, parlor_hand guess, size_t below,
                         uint8_t word[BOOK_WORD_BYTES]) {
    uint64_t value = (uint64_t)below << BELOW_SHIFT | (uint64_t)feedback << FEEDBACK_SHIFT;
    for (int i = 0; guess.cards; i++) {
        value |= (uint64_t)hand_take(&guess) << i * CARD_BITS;
    }
    write_word(value, word);
}
