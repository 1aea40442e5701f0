/* The inner loop of all card guessing: the feedback that one guess gets from many answers.
 *
 * The answers lie in columns, a byte to a card, so that a vector register holds one card of each of
 * 32 hands:
 *
 *       7 6    5 4    3 2 1 0
 *     +------+------+---------+     `repeat` is how many earlier columns
 *     |repeat| suit |  rank   |     hold the same rank in this hand
 *     +------+------+---------+
 *
 * A card is then a correct rank just when the guess has more than `repeat` of its rank, so all but
 * the suits is a sum of look-ups by rank, and a look-up in 13 bytes is one shuffle instruction. */
#pragma once

#include "cards/feedback.h"

enum { KERNEL_LANES = 32, SUIT_SHIFT = 4, REPEAT_SHIFT = 6 };

/* Kernels work in whole batches of lanes, so every array that they are given has this length. */
static inline size_t kernel_padded(size_t count) {
    return (count + KERNEL_LANES - 1) / KERNEL_LANES * KERNEL_LANES;
}

static inline uint8_t column_card(int rank, int suit, int repeat) {
    return (uint8_t)(rank | suit << SUIT_SHIFT | repeat << REPEAT_SHIFT);
}

typedef struct hand_columns {
    int size; /* cards in a hand, and so columns */
    size_t count;
    uint8_t *cards[MAX_CARDS];
} hand_columns;

/* Lays hands out in columns that have room for them, and pads these. */
void hand_columns_fill(hand_columns *columns, const parlor_hand *hands, size_t count);

/* A guess, laid out for look-ups. */
typedef struct probe {
    uint8_t held[16]; /* by rank: a bit for each suit held, and above those their count in unary */
    uint8_t suit_counts[SUITS];
    uint8_t lowest;
    uint8_t highest;
} probe;

void probe_init(probe *guess, parlor_hand hand);

/* Every kernel gives the same results. */
typedef struct card_kernel {
    const char *name;
    /* Writes the feedback from each answer. */
    void (*encode)(const probe *guess, const hand_columns *answers, feedback_code *codes);
    /* `fitting` has a bit for each answer. Clears those whose feedback is not `wanted`. */
    void (*filter)(const probe *guess, const hand_columns *answers, feedback_code wanted,
                   uint32_t *fitting);
} card_kernel;

extern const card_kernel plain_card_kernel;

/* NULL if this processor lacks the instructions. */
const card_kernel *vector_card_kernel(void);

const card_kernel *fastest_card_kernel(void);
