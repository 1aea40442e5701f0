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

/* What each card of an answer adds to its code, but for the suits. */
typedef struct plain_probe {
    uint16_t by_card[RANKS][SUITS]; /* as a correct card, and as a lower or higher rank */
    uint8_t rank_counts[RANKS];
    uint8_t suit_counts[SUITS];
} plain_probe;

static void spread(const probe *guess, plain_probe *plain) {
    static const uint8_t from_unary[16] = {[0x1] = 1, [0x3] = 2, [0x7] = 3, [0xF] = 4};
    for (int rank = 0; rank < RANKS; rank++) {
        int outside = (rank < guess->lowest) * PLACE_LOWER + (rank > guess->highest) * PLACE_HIGHER;
        for (int suit = 0; suit < SUITS; suit++) {
            plain->by_card[rank][suit] =
                (uint16_t)(outside + (guess->held[rank] >> suit & 1) * PLACE_CARDS);
        }
        plain->rank_counts[rank] = from_unary[guess->held[rank] >> SUITS];
    }
    memcpy(plain->suit_counts, guess->suit_counts, sizeof plain->suit_counts);
}

static inline feedback_code encode_one(const plain_probe *guess, const hand_columns *answers,
                                       size_t i) {
    static const uint32_t one_of_suit[SUITS] = {1, 1 << 8, 1 << 16, 1 << 24};
    unsigned code = 0;
    unsigned ranks = 0;
    uint32_t suit_counts = 0;
    for (int column = 0; column < answers->size; column++) {
        unsigned card = answers->cards[column][i];
        unsigned rank = card & 0x0F;
        unsigned suit = card >> SUIT_SHIFT & 3;
        code += guess->by_card[rank][suit];
        ranks += card >> REPEAT_SHIFT < guess->rank_counts[rank];
        suit_counts += one_of_suit[suit];
    }
    unsigned suits = 0;
#pragma GCC unroll 4
    for (int suit = 0; suit < SUITS; suit++) {
        unsigned count = suit_counts >> 8 * suit & 0xFF;
        suits += count < guess->suit_counts[suit] ? count : guess->suit_counts[suit];
    }
    return (feedback_code)(code + ranks * PLACE_RANKS + suits * PLACE_SUITS);
}

static void encode(const probe *guess, const hand_columns *answers, feedback_code *codes) {
    plain_probe plain;
    spread(guess, &plain);
    for (size_t i = 0; i < answers->count; i++) {
        codes[i] = encode_one(&plain, answers, i);
    }
}

static void filter(const probe *guess, const hand_columns *answers, feedback_code wanted,
                   uint32_t *fitting) {
    plain_probe plain;
    spread(guess, &plain);
    for (size_t first = 0; first < answers->count; first += KERNEL_LANES, fitting++) {
        uint32_t equal = 0;
        for (uint32_t lanes = *fitting; lanes; lanes &= lanes - 1) {
            size_t lane = (size_t)__builtin_ctz(lanes);
            equal |= (uint32_t)(encode_one(&plain, answers, first + lane) == wanted) << lane;
        }
        *fitting = equal;
    }
}

const card_kernel plain_card_kernel = {"plain", encode, filter};

const card_kernel *fastest_card_kernel(void) {
    const card_kernel *vector = vector_card_kernel();
    return vector ? vector : &plain_card_kernel;
}
