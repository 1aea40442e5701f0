#include "cards/hand.h"

#include <stdlib.h>

#include "base/fail.h"

int parlor_hand_size(parlor_hand hand) {
    return __builtin_popcountll(hand.cards);
}

bool hand_is_valid(parlor_hand hand, int size) {
    return size >= 1 && size <= MAX_CARDS && hand.cards >> DECK == 0 &&
           parlor_hand_size(hand) == size;
}

parlor_status hand_size_check(int size, parlor_error *error) {
    return size >= 1 && size <= MAX_CARDS
               ? PARLOR_OK
               : fail(error, PARLOR_BAD_ARGUMENT, "A hand has 1 to %d cards, not %d.", MAX_CARDS,
                      size);
}

parlor_status answer_check(parlor_hand answer, parlor_error *error) {
    return hand_is_valid(answer, parlor_hand_size(answer))
               ? PARLOR_OK
               : fail(error, PARLOR_BAD_HAND, "The answer must be 1 to %d cards of the deck.",
                      MAX_CARDS);
}

/* Records of old games are checked against this deal, so it may never change. */
parlor_hand parlor_hand_deal(int size, parlor_random *random) {
    parlor_hand hand = {0};
    while (size <= MAX_CARDS && parlor_hand_size(hand) < size) {
        hand = hand_with(hand, (int)parlor_random_below(random, DECK));
    }
    return hand;
}

static int compare_hands(const void *first, const void *second) {
    const parlor_hand *a = first;
    const parlor_hand *b = second;
    return hand_precedes(*b, *a) - hand_precedes(*a, *b);
}

void hands_sort(parlor_hand *hands, size_t count) {
    qsort(hands, count, sizeof *hands, compare_hands);
}

size_t hands_possible(int size) {
    size_t count = 1;
    for (size_t held = 0; held < (size_t)size; held++) {
        count = count * (DECK - held) / (held + 1);
    }
    return count;
}

/* Writes each way to add `missing` cards from `first` on, and returns where it stopped. */
static parlor_hand *list_completions(parlor_hand held, int missing, int first, parlor_hand *out) {
    if (missing == 0) {
        *out = held;
        return out + 1;
    }
    for (int card = first; card < DECK; card++) {
        out = list_completions(hand_with(held, card), missing - 1, card + 1, out);
    }
    return out;
}

parlor_hand *hands_list_all(int size) {
    parlor_hand *hands = malloc(hands_possible(size) * sizeof *hands);
    if (hands) {
        list_completions((parlor_hand){0}, size, 0, hands);
    }
    return hands;
}
