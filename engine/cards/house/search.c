#include "cards/house/search.h"

#include <string.h>

/* For each place on the shortlist. Groups that one guess tells apart are small in practice, so in
 * those every candidate is a seed. */
enum { SEEDS_PER_PLACE = 32, EXPLORATIONS_PER_PLACE = 6 };

typedef struct search {
    splitter *split;
    rated_guess *list;
    size_t count;
    size_t width;
} search;

static void try_guess(search *state, parlor_hand guess) {
    rated_guess *list = state->list;
    uint64_t score = splitter_score(state->split, guess);
    if (state->count == state->width && score >= list[state->count - 1].score) {
        return;
    }
    size_t place = state->count;
    while (place > 0 && list[place - 1].score > score) {
        place--;
    }
    uint64_t fingerprint = splitter_fingerprint(state->split);
    for (size_t tied = place; tied > 0 && list[tied - 1].score == score; tied--) {
        if (list[tied - 1].fingerprint == fingerprint) {
            return;
        }
    }
    state->count += state->count < state->width;
    memmove(list + place + 1, list + place, (state->count - 1 - place) * sizeof *list);
    list[place] = (rated_guess){guess, score, fingerprint, false};
}

static void try_candidates(search *state) {
    size_t count = state->split->columns.count;
    size_t seeds = SEEDS_PER_PLACE * state->width < count ? SEEDS_PER_PLACE * state->width : count;
    for (size_t i = 0; i < seeds; i++) {
        try_guess(state, state->split->hands[i * count / seeds]);
        if (search_is_settled(state->list, count - 1)) {
            return;
        }
    }
}

static void try_adding(search *state, parlor_hand guess, parlor_hand kept, int card) {
    if (!hand_has(guess, card)) {
        try_guess(state, hand_with(kept, card));
    }
}

static void try_trading_suits(search *state, parlor_hand guess, int first, int second) {
    int new_first = card_of(card_suit(second), card_rank(first));
    int new_second = card_of(card_suit(first), card_rank(second));
    if (!hand_has(guess, new_first) && !hand_has(guess, new_second)) {
        parlor_hand kept = hand_without(hand_without(guess, first), second);
        try_guess(state, hand_with(hand_with(kept, new_first), new_second));
    }
}

/* A neighbour changes the rank or the suit of one card, or has two cards trade suits. */
static void try_neighbours(search *state, parlor_hand guess) {
    for (parlor_hand rest = guess; rest.cards;) {
        int card = hand_take(&rest);
        parlor_hand kept = hand_without(guess, card);
        for (int rank = 0; rank < RANKS; rank++) {
            try_adding(state, guess, kept, card_of(card_suit(card), rank));
        }
        for (int suit = 0; suit < SUITS; suit++) {
            try_adding(state, guess, kept, card_of(suit, card_rank(card)));
        }
        for (parlor_hand later = rest; later.cards;) {
            try_trading_suits(state, guess, card, hand_take(&later));
        }
    }
}

static rated_guess *best_unexplored(const search *state) {
    for (size_t i = 0; i < state->count; i++) {
        if (!state->list[i].explored) {
            return &state->list[i];
        }
    }
    return NULL;
}

size_t search_guesses(splitter *split, size_t width, rated_guess *shortlist) {
    search state = {.split = split, .list = shortlist, .width = width};
    try_candidates(&state);
    for (size_t left = EXPLORATIONS_PER_PLACE * width; left > 0; left--) {
        rated_guess *next = best_unexplored(&state);
        if (!next || search_is_settled(shortlist, split->columns.count)) {
            break;
        }
        next->explored = true;
        try_neighbours(&state, next->guess);
    }
    return state.count;
}
