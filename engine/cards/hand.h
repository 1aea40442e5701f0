/* Cards as numbers from 0 to 51, and hands as sets of them. */
#pragma once

#include <parlor/cards.h>

enum { RANKS = 13, SUITS = 4, DECK = RANKS * SUITS, MAX_CARDS = PARLOR_HAND_MAX_CARDS };

#define WHOLE_DECK (((uint64_t)1 << DECK) - 1)

static inline int card_of(int suit, int rank) {
    return RANKS * suit + rank;
}

static inline int card_suit(int card) {
    return card / RANKS;
}

static inline int card_rank(int card) {
    return card % RANKS;
}

static inline bool hand_has(parlor_hand hand, int card) {
    return hand.cards >> card & 1;
}

static inline parlor_hand hand_with(parlor_hand hand, int card) {
    return (parlor_hand){hand.cards | (uint64_t)1 << card};
}

static inline parlor_hand hand_without(parlor_hand hand, int card) {
    return (parlor_hand){hand.cards & ~((uint64_t)1 << card)};
}

/* A bit for each rank that is held in a suit. */
static inline uint64_t hand_holding(parlor_hand hand, int suit) {
    return hand.cards >> card_of(suit, 0) & ((1 << RANKS) - 1);
}

/* Spreads each bit of a number over all of a hash. Zero stays zero. */
static inline uint64_t scramble(uint64_t bits) {
    bits *= 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
    return bits ^ bits >> 32;
}

/* Removes and returns the first card of a hand that is not empty. */
static inline int hand_take(parlor_hand *hand) {
    int card = __builtin_ctzll(hand->cards);
    hand->cards &= hand->cards - 1;
    return card;
}

/* Lexicographic deck order: the first card that two hands do not share is in the earlier one. */
static inline bool hand_precedes(parlor_hand first, parlor_hand second) {
    uint64_t unshared = first.cards ^ second.cards;
    return first.cards & unshared & -unshared;
}

void hands_sort(parlor_hand *hands, size_t count);

/* Whether it is `size` cards of the deck, and `size` is from 1 to 5. */
bool hand_is_valid(parlor_hand hand, int size);

/* Fails with PARLOR_BAD_ARGUMENT unless `size` is from 1 to 5. */
parlor_status hand_size_check(int size, parlor_error *error);

/* Fails with PARLOR_BAD_HAND unless it is 1 to 5 cards of the deck. */
parlor_status answer_check(parlor_hand answer, parlor_error *error);

/* How many hands there are of a size. */
size_t hands_possible(int size);

/* All of them in lexicographic deck order, for the caller to free; NULL if memory ran out. */
parlor_hand *hands_list_all(int size);
