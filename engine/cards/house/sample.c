#include "cards/house/sample.h"

void sample_clear(hand_sample *sample) {
    sample->seen = 0;
    sample->halvings = 0;
    sample->count = 0;
}

static bool is_kept(const hand_sample *sample, parlor_hand hand) {
    return scramble(hand.cards) <= UINT64_MAX >> sample->halvings;
}

static void halve(hand_sample *sample) {
    sample->halvings++;
    size_t kept = 0;
    for (size_t i = 0; i < sample->count; i++) {
        sample->hands[kept] = sample->hands[i];
        kept += is_kept(sample, sample->hands[i]);
    }
    sample->count = kept;
}

void sample_add(hand_sample *sample, parlor_hand hand) {
    if (sample->seen++ == 0 || hand_precedes(sample->last, hand)) {
        sample->last = hand;
    }
    sample->hands[sample->count] = hand;
    sample->count += is_kept(sample, hand);
    while (sample->count == SAMPLE_CAPACITY) {
        halve(sample);
    }
}
