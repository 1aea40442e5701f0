/* A garden as ten bitboards, one for each property, on which any atom takes a few instructions.
 *
 *      0  1  2  3
 *      4  5  6  7      the bit of each square
 *      8  9 10 11
 *     12 13 14 15
 */
#pragma once

#include "garden/square.h"

typedef struct board {
    uint16_t with[PROPERTIES];
} board;

static inline board board_of(const parlor_garden *garden) {
    board made = {0};
    for (unsigned i = 0; i < PARLOR_GARDEN_SQUARES; i++) {
        for (aspect each = 0; each < ASPECTS; each++) {
            made.with[square_property(garden->squares[i], each)] |= (uint16_t)(1U << i);
        }
    }
    return made;
}

/* The compiler's own is a library call unless the build may assume a recent processor. */
static inline unsigned bits_in(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (unsigned)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

static inline unsigned board_pieces(const board *squares) {
    return PARLOR_GARDEN_SQUARES - bits_in(squares->with[EMPTY]);
}

/* A bit for each column that holds any of the squares. */
static inline unsigned columns_of(unsigned squares) {
    squares |= squares >> 8;
    return (squares | squares >> 4) & 0xF;
}

/* The squares that touch any of these. */
static inline unsigned neighbours_of(unsigned squares) {
    unsigned beside = (squares << 1 & 0xEEEE) | (squares >> 1 & 0x7777);
    unsigned widened = squares | beside;
    return (beside | widened << 4 | widened >> 4) & 0xFFFF;
}

static inline bool any_left_of(unsigned a, unsigned b) {
    return a && columns_of(b) >> __builtin_ctz(columns_of(a)) > 1;
}

static inline bool any_above(unsigned a, unsigned b) {
    return a && b >> (__builtin_ctz(a) | 3) > 1;
}

static inline bool any_adjacent(unsigned a, unsigned b) {
    return (neighbours_of(a) & b) != 0;
}
