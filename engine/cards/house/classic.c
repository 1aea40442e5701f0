#include "cards/house/classic.h"

/* With this many candidates it does not compare them. */
enum { TOO_MANY = 1400 };
_Static_assert((int)TOO_MANY < SAMPLE_CAPACITY, "the sample must hold all that are compared");

parlor_hand classic_opening(int size) {
    parlor_hand opening = {0};
    for (int i = 1; i <= size; i++) {
        opening = hand_with(opening, card_of(i % SUITS, i * (RANKS / (size + 1))));
    }
    return opening;
}

uint64_t classic_weight(int size, size_t count) {
    (void)size;
    return (uint64_t)count * count;
}

parlor_hand classic_guess(splitter *split, const hand_sample *candidates) {
    parlor_hand chosen = candidates->last;
    if (candidates->seen >= TOO_MANY) {
        return chosen;
    }
    splitter_load(split, candidates->hands, candidates->count);
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < candidates->count; i++) {
        parlor_hand guess = candidates->hands[i];
        uint64_t score = splitter_score(split, guess);
        if (score < least || (score == least && hand_precedes(chosen, guess))) {
            least = score;
            chosen = guess;
        }
    }
    return chosen;
}
