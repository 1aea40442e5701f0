/* A garden as twelve bitboards, one for each word, on which a condition takes a few instructions.
 *
 *      0  1  2  3
 *      4  5  6  7      the bit of each square
 *      8  9 10 11
 *     12 13 14 15
 */
#pragma once

#include "garden/rule/square.h"
#include "garden/rule/thing.h"

typedef struct board {
    uint16_t with[RULE_WORDS];
} board;

static inline board board_of(const parlor_garden *garden) {
    board made = {0};
    for (unsigned i = 0; i < PARLOR_GARDEN_SQUARES; i++) {
        for (aspect each = 0; each < ASPECTS; each++) {
            made.with[square_property(garden->squares[i], each)] |= (uint16_t)(1U << i);
        }
    }
    made.with[FEATURE] = made.with[SMALL] | made.with[LARGE];
    made.with[PIECE] = made.with[FEATURE] | made.with[WATER];
    return made;
}

/* The compiler's own is a library call unless the build may assume a recent processor. */
static inline unsigned bits_in(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (unsigned)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

static inline unsigned board_pieces(const board *squares) {
    return bits_in(squares->with[PIECE]);
}

static inline unsigned board_squares(const board *garden, thing wanted) {
    unsigned squares = place_squares(thing_place(wanted));
    for (property_set words = thing_words(wanted); words; words &= words - 1) {
        squares &= garden->with[first_word(words)];
    }
    return squares;
}

/* Each of the rest gives the squares that stand so to at least one of these, other than itself. */

/* A bit for each column that holds any of the squares. */
static inline unsigned columns_of(unsigned squares) {
    squares |= squares >> 8;
    return (squares | squares >> 4) & 0xF;
}

static inline unsigned squares_left_of(unsigned squares) {
    unsigned columns = columns_of(squares);
    return (columns >> 1 | columns >> 2 | columns >> 3) * 0x1111;
}

static inline unsigned squares_right_of(unsigned squares) {
    unsigned columns = columns_of(squares);
    return ((columns << 1 | columns << 2 | columns << 3) & 0xF) * 0x1111;
}

static inline unsigned squares_above(unsigned squares) {
    return squares > 0x0FFF ? 0x0FFF : squares > 0x00FF ? 0x00FF : squares > 0x000F ? 0x000F : 0;
}

static inline unsigned squares_below(unsigned squares) {
    return ALL_SQUARES & ~1U << (__builtin_ctz(squares | 0x8000) | 3);
}

static inline unsigned squares_touching(unsigned squares) {
    unsigned beside = (squares << 1 & 0xEEEE) | (squares >> 1 & 0x7777);
    unsigned widened = squares | beside;
    return (beside | widened << 4 | widened >> 4) & ALL_SQUARES;
}

static inline unsigned squares_in_row_with(unsigned squares) {
    unsigned partners = (squares << 1 & 0xAAAA) | (squares >> 1 & 0x5555);
    unsigned halves = squares | partners;
    return partners | (halves << 2 & 0xCCCC) | (halves >> 2 & 0x3333);
}

static inline unsigned squares_in_column_with(unsigned squares) {
    unsigned twice = squares | squares << 16;
    return (twice >> 4 | twice >> 8 | twice >> 12) & ALL_SQUARES;
}
