/* What the kernels share, and the plain one, which takes a hand at a time. */
#include "cards/kernel.h"

#include <string.h>

void hand_columns_fill(hand_columns *columns, const parlor_hand *hands, size_t count) {
    columns->count = count;
    for (size_t i = 0; i < count; i++) {
        uint8_t repeats[RANKS] = {0};
        parlor_hand rest = hands[i];
        for (int column = 0; column < columns->size; column++) {
            int card = hand_take(&rest);
            int rank = card_rank(card);
            columns->cards[column][i] = column_card(rank, card_suit(card), repeats[rank]++);
        }
    }
    for (int column = 0; column < columns->size; column++) {
        memset(columns->cards[column] + count, 0, kernel_padded(count) - count);
    }
}

void probe_init(probe *guess, parlor_hand hand) {
    *guess = (probe){0};
    unsigned ranks = 0;
    while (hand.cards) {
        int card = hand_take(&hand);
        uint8_t *held = &guess->held[card_rank(card)];
        *held |= (uint8_t)((*held & 0xF0) << 1 | 0x10 | 1 << card_suit(card));
        guess->suit_counts[card_suit(card)]++;
        ranks |= 1U << card_rank(card);
    }
    guess->lowest = (uint8_t)__builtin_ctz(ranks);
    guess->highest = (uint8_t)(31 - __builtin_clz(ranks));
}

static inline feedback_code encode_one(const probe *guess, const hand_columns *answers, size_t i) {
    int code = 0;
    uint32_t suit_counts = 0; /* a byte each */
    for (int column = 0; column < answers->size; column++) {
        int card = answers->cards[column][i];
        int rank = card & 0x0F;
        int suit = card >> SUIT_SHIFT & 3;
        int repeat = card >> REPEAT_SHIFT;
        code += (guess->held[rank] >> suit & 1) * PLACE_CARDS +
                (guess->held[rank] >> (SUITS + repeat) & 1) * PLACE_RANKS +
                (rank < guess->lowest) * PLACE_LOWER + (rank > guess->highest) * PLACE_HIGHER;
        suit_counts += 1U << 8 * suit;
    }
    for (int suit = 0; suit < SUITS; suit++) {
        uint8_t count = (uint8_t)(suit_counts >> 8 * suit);
        code += (count < guess->suit_counts[suit] ? count : guess->suit_counts[suit]) * PLACE_SUITS;
    }
    return (feedback_code)code;
}

static void encode(const probe *guess, const hand_columns *answers, feedback_code *codes) {
    for (size_t i = 0; i < answers->count; i++) {
        codes[i] = encode_one(guess, answers, i);
    }
}

static void filter(const probe *guess, const hand_columns *answers, feedback_code wanted,
                   uint32_t *fitting) {
    for (size_t i = 0; i < answers->count; i++) {
        uint32_t *batch = &fitting[i / KERNEL_LANES];
        uint32_t bit = 1U << i % KERNEL_LANES;
        if (*batch & bit && encode_one(guess, answers, i) != wanted) {
            *batch &= ~bit;
        }
    }
}

const card_kernel plain_card_kernel = {"plain", encode, filter};

const card_kernel *fastest_card_kernel(void) {
    const card_kernel *vector = vector_card_kernel();
    return vector ? vector : &plain_card_kernel;
}
